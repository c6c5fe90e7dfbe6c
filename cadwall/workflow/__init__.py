"""What the API and the commands call: design, check, write, and a folder of drawings."""
