"""What is true: physics, the arm and the bystander. It never imports the robot."""
