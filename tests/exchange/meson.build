test_suites += {'exchange': files('export.c', 'from_trace.c', 'recipes.c', 'shapes.c', 'xyz.c')}
