# Newton's cradle as five pendulums. Neighbours touch when their angles are equal, and each impact
# is a sequence of bounces along the row. Try: --log -, and --digits 30.
name: A cradle of five hanging pendulums
coordinates: [a1, a2, a3, a4, a5]
let: {g: 9.81, length: 1, diameter: 1/5, lift: 1/2, e: 1}
cartesian:
  x1: 0*diameter + length*sin(a1)
  y1: -length*cos(a1)
  x2: 1*diameter + length*sin(a2)
  y2: -length*cos(a2)
  x3: 2*diameter + length*sin(a3)
  y3: -length*cos(a3)
  x4: 3*diameter + length*sin(a4)
  y4: -length*cos(a4)
  x5: 4*diameter + length*sin(a5)
  y5: -length*cos(a5)
masses: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1]
potential: g*(y1 + y2 + y3 + y4 + y5)
barriers: [a2 - a1, a3 - a2, a4 - a3, a5 - a4]
restitution: e
start: {a1: -lift, a2: 0, a3: 0, a4: 0, a5: 0, a1': 0, a2': 0, a3': 0, a4': 0, a5': 0}
until: 5
draw:
  radius: diameter/2
  rods:
    - [[0*diameter, 0], 1]
    - [[1*diameter, 0], 2]
    - [[2*diameter, 0], 3]
    - [[3*diameter, 0], 4]
    - [[4*diameter, 0], 5]
  walls: [[[-diameter, 0], [5*diameter, 0]]]
