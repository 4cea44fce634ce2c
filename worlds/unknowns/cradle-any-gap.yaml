# Under the symmetric law, balls that touch are struck together. Any gap at all makes the collisions
# come one by one, so the result of an inelastic cradle jumps at gap = 0.
# Try: --law ordered, under which it does not.
name: Cradle with an unknown gap
unknowns: [gap]
assume: [gap >= 0]
law: symmetric
restitution: 1/2
balls:
  - {id: a, position: [0, 0], velocity: [1, 0]}
  - {id: b, position: [3, 0]}
  - {id: c, position: [5 + gap, 0]}
