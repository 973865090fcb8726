"""What a study is: its protocol, and the trials that follow from it."""
