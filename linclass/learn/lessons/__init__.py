"""The mathematics that particular lectures show, built on the records."""
