# A chain of 6 rigid links, with a unit mass at each joint, is let go from a straight line.
# Each link is a constraint. Its multiplier in a trace is minus half of its tension over its length.
name: A chain of links
coordinates: [x1, y1, x2, y2, x3, y3, x4, y4, x5, y5, x6, y6]
let: {g: 9.81, length: 1, angle: pi/3} # from the vertical
cartesian: {x1: x1, y1: y1, x2: x2, y2: y2, x3: x3, y3: y3,
            x4: x4, y4: y4, x5: x5, y5: y5, x6: x6, y6: y6}
masses: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]
potential: g*(y1 + y2 + y3 + y4 + y5 + y6)
constraints:
  - x1^2 + y1^2 - length^2
  - (x2 - x1)^2 + (y2 - y1)^2 - length^2
  - (x3 - x2)^2 + (y3 - y2)^2 - length^2
  - (x4 - x3)^2 + (y4 - y3)^2 - length^2
  - (x5 - x4)^2 + (y5 - y4)^2 - length^2
  - (x6 - x5)^2 + (y6 - y5)^2 - length^2
start: {
  x1: length*sin(angle), y1: -length*cos(angle), x1': 0, y1': 0,
  x2: 2*x1, y2: 2*y1, x2': 0, y2': 0,
  x3: 3*x1, y3: 3*y1, x3': 0, y3': 0,
  x4: 4*x1, y4: 4*y1, x4': 0, y4': 0,
  x5: 5*x1, y5: 5*y1, x5': 0, y5': 0,
  x6: 6*x1, y6: 6*y1, x6': 0, y6': 0}
until: 10
draw: {trails: [6]}
