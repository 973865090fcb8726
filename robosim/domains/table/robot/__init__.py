"""What the robot knows and does. It never imports the world."""
