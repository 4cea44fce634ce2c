# The textbook collision, with both masses and both speeds unknown.
# Try: carom cases worlds/unknowns/two-masses.yaml --latex, or with --set u2=0.
name: Two unknown masses
unknowns: [m1, m2, u1, u2]
balls:
  - {id: a, position: [0, 0], velocity: [u1, 0], mass: m1}
  - {id: b, position: [3, 0], velocity: [u2, 0], mass: m2}
