test_suites += {'limits': files('capped.c', 'memory.c', 'sizes.c', 'texts.c', 'found.c') + fuzz_sources}
