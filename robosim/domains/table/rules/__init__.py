"""The task's geometry, clock and rules, which the world and the robot both use."""
