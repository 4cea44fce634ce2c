library_sources +=
    files('cluster.c', 'enclosures.c', 'engine.c', 'filter.c', 'forms.c', 'front.c', 'history.c',
          'impact.c', 'ladder.c', 'law.c', 'run.c', 'schedule.c', 'state.c', 'stops.c', )
