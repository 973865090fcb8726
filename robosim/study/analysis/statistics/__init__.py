"""The tests that suit a design, and their power. They know nothing of what is measured."""
