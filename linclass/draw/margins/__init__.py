"""Hard and soft margins, and their dual."""
