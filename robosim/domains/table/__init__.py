"""The pick-n-place task of the paper's section 6 and appendix C."""
