"""The Compare sheet, and the steps by which it reaches the tabs that it lists."""
