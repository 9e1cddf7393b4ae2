"""What the generated code runs on. It is no part of the package's interface."""
