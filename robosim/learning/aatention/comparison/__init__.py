"""The paper's tables IV and V, with the controls that it lacks."""
