"""The figures of reports and exports."""
