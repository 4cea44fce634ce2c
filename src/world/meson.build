library_sources += files(
  'document.c',
  'recipe.c',
  'recipe_balls.c',
  'yaml.c',
)
