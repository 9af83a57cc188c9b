"""The nightly job: find the days that need work, and publish each one whole."""
