# Three circles fly apart inside an equilateral triangle, come back to a three-way impact, and go on
# chaotically. Each oblique collision nests one more square root in the exact state, which is what
# stalls an engine that writes the state out. Try --events 10000 --stats.
name: Three circles in a triangle
let:
  size: 20 # from the centre to a corner
  c: cos(2*pi/3)
  s: sin(2*pi/3)
events: 40
balls:
  - {id: c0, position: [3, 0], velocity: [1, 0]}
  - {id: c1, position: [3*c, 3*s], velocity: [c, s]}
  - {id: c2, position: [3*c, -3*s], velocity: [c, -s]}
walls:
  - {id: left, through: [[0, size], [-size*s, size*c]]}
  - {id: bottom, through: [[-size*s, size*c], [size*s, size*c]]}
  - {id: right, through: [[size*s, size*c], [0, size]]}
