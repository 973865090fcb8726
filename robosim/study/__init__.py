"""The user study: its protocol, its participants' data and its report. No Qt."""
