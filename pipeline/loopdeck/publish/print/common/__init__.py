"""What the book, the kit and the pictures share: typst, fonts, pages of boards, rules and hints."""
