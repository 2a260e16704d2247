"""What each command does, apart from its arguments and printing: a module each."""
