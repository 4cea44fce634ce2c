# One pendulum hung from another. This is the example in "Introducing the Hamilton library"
# (github.com/mstksg). Try: --equations, and --digits 30.
name: Double pendulum
coordinates: [a, b] # each rod's angle from the vertical
let: {g: 5}
cartesian:
  x1: sin(a)
  y1: -cos(a)
  x2: x1 + sin(b)/2
  y2: y1 - cos(b)/2
masses: {x1: 1, y1: 1, x2: 2, y2: 2}
potential: (y1 + 2*y2)*g
start: {a: 1, b: 0, a': 0, b': 1/2}
until: 10
draw:
  bobs: {upper: [x1, y1], lower: [x2, y2]}
  rods: [[[0, 0], upper, lower]]
  trails: [lower]
