"""Assumption-Alignment Tracking and AlegAATr (Pedersen and Crandall, 2023), for any domain."""
