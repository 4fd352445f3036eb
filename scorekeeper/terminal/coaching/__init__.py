"""What the coach has to say."""
