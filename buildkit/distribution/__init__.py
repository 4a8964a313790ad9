"""Export of stored artifacts: dist/, images, published sites and bills of materials."""
