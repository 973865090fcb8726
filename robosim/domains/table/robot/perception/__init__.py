"""From an imperfect sensor to the robot's belief about the table."""
