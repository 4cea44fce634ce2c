library_sources += files(
  'document.c',
  'layout.c',
  'read.c',
  'recipe.c',
  'recipe_balls.c',
  'recipe_chain.c',
  'world.c',
  'write.c',
  'yaml.c',
)
