# Bernoulli's problem: one ball strikes two at once, and the laws of collision don't say what happens.
# Compare --law ordered, --law symmetric, and --set offset=1e-30 or -1e-30.
name: One ball on two
let:
  offset: 0 # of the cue ball from the line of symmetry
until: 2
balls:
  - {id: cue, position: [-sqrt(3) - 1, offset], velocity: [1, 0]}
  - {id: up, position: [0, 1]}
  - {id: down, position: [0, -1]}
