# A ball bounces in a room whose walls are steep, smooth potentials, so there are no impacts.
# Try: --set steepness=1000. The steps shorten at each wall, and none is ever stepped through.
name: A ball in a room
coordinates: [x, y]
let:
  g: 9.81
  half_width: 2
  height: 3
  steepness: 50 # a wall's potential grows by a factor of e in 1/steepness
  sides: exp(steepness*(x - half_width)) + exp(-steepness*(x + half_width))
  floor: exp(-steepness*y)
  ceiling: exp(steepness*(y - height))
cartesian: {x: x, y: y}
masses: [1, 1]
potential: g*y + sides + floor + ceiling
start: {x: -1, y: 2, x': 3, y': 1}
until: 10
draw:
  walls:
    - [[-half_width, 0], [half_width, 0], [half_width, height], [-half_width, height], [-half_width, 0]]
