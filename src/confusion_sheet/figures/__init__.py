"""Every statistic, written once. One definition gives both a sheet's formula and its value."""
