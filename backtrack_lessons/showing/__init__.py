"""What the live player and the saved page share: the scene, its readout and its buttons."""
