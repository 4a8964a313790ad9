set(TUNED tuned)
