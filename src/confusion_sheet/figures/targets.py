"""How a figure stands against its target, and how many more items would settle that."""

from .calc import ABS, IF, INT, ISNUMBER, MAX, NA, ROUND, Calc, Operand, first_true

MET, ON_TARGET, NO_FIGURE, OFF_TARGET, NOT_MET = 2, 1, 0, -1, -2
STANDINGS = {
    NOT_MET: "not_met",
    OFF_TARGET: "off_target",
    NO_FIGURE: "no_figure",
    ON_TARGET: "on_target",
    MET: "met",
}
MOST_TIMES = 10  # the items at hand, beyond which a forecast says little


def standing(target: Calc, sign: Calc | int, value: Calc, low: Calc, high: Calc) -> Calc:
    """It is settled once the whole 95% range is on one side. `sign` is -1 if lower is better."""

    def meets(number: Calc) -> Calc:
        # Rounded, or a range up to 100% may fall short by a hair.
        return sign * ROUND(number, 12) >= sign * target

    so_far = IF(meets(value), ON_TARGET, OFF_TARGET)
    is_settled = IF(ISNUMBER(low), meets(low).equals(meets(high)), 0)
    return IF(ISNUMBER(value), so_far * (1 + is_settled), NO_FIGURE)


def verdict(standing: Calc) -> Calc:
    """1 for met, -1 for not met, and 0 until that is settled."""
    return IF(ABS(standing).equals(2), standing / 2, 0)


def items_for_a_rate(rate: Calc, target: Calc, z: Calc) -> Calc:
    """The fewest at which Wilson's range clears the target, if the rate stays as it is."""
    return INT(z**2 * target * (1 - target) / (rate - target) ** 2) + 1


def items_for_a_range(items: Calc, value: Calc, low: Calc, high: Calc, target: Operand) -> Calc:
    """The arm of a range on the target's side shrinks with the square root of the items.

    Padding makes a range lopsided only while items are few, so an arm is at least half of it.
    """
    arm = MAX(IF(value > target, value - low, high - value), (high - low) / 2)
    return INT(items * (arm / (value - target)) ** 2) + 1


def more_items(needed: Calc, items: Calc, value: Calc, target: Operand) -> Calc:
    """From all that are `needed`. No number of items settles a figure that is on the line."""
    hopeless = [
        (ROUND(value - target, 12).equals(0), NA),
        (needed - items > MOST_TIMES * items, NA),
    ]
    return first_true(hopeless, MAX(needed - items, 1))
