"""Every write, one transaction each. A refusal raises `Refused` and changes nothing."""
