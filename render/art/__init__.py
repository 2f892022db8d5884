"""What pictures are made of: suits, cards, penguins and scenery."""
