"""The command line and the Spark side of textsum."""
