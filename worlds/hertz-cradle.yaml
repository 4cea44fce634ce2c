# Five elastic balls in a row, with Hertz's law of contact. The blow spreads out as it crosses the
# row, so the striker rebounds at -0.071 of its speed, and the last ball leaves at 0.989.
# Those ratios don't depend on the speed or the stiffness.
name: A cradle of five soft balls
coordinates: [u1, u2, u3, u4, u5] # displacements from where they just touch
let:
  speed: 1
  stiffness: 1000
  diameter: 1
  overlap12: max(0, u1 - u2)
  overlap23: max(0, u2 - u3)
  overlap34: max(0, u3 - u4)
  overlap45: max(0, u4 - u5)
cartesian: {x1: u1, x2: diameter + u2, x3: 2*diameter + u3, x4: 3*diameter + u4, x5: 4*diameter + u5}
masses: [1, 1, 1, 1, 1]
potential: 2/5*stiffness*(overlap12^(5/2) + overlap23^(5/2) + overlap34^(5/2) + overlap45^(5/2))
start: {u1: -1/2, u2: 0, u3: 0, u4: 0, u5: 0, u1': speed, u2': 0, u3': 0, u4': 0, u5': 0}
until: 2
draw: {radius: diameter/2}
