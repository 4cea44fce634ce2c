# Three discs in a round room with a square obstacle. They bounce off its faces and off its corners.
name: A square obstacle
let:
  half: 2 # of the square's side
  r: 2/3
events: 100
balls:
  - {id: a, position: [-6, 2.4], velocity: [1, 0], radius: r} # clips a corner
  - {id: b, position: [1, -6], velocity: [-1/5, 1], radius: r}
  - {id: c, position: [5, 4], velocity: [-1/2, -3/4], radius: r}
walls:
  - {id: room, circle: {center: [0, 0], radius: 8}}
  - {id: square, polygon: [[-half, -half], [half, -half], [half, half], [-half, half]]}
