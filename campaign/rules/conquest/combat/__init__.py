"""The Combat phase: fixing battles, their results, and what follows from them."""
