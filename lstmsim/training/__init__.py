"""Training one model (`loop`), several side by side (`race`), and many races (`sweep`)."""
