library_sources += files(
  'options.c',
  'resume.c',
  'saver.c',
)
