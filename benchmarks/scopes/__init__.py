"""What the agents can reach within their scopes and steps. No model is called."""
