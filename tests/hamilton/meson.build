test_suites += {
  'hamilton': files(
    'api.c',
    'edges.c',
    'events.c',
    'fixture.c',
    'frame.c',
    'input.c',
    'known.c',
    'program.c',
    'proof.c',
    'rough.c',
    'series.c',
    'units.c',
  ),
}
