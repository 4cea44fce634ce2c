# Outcomes that part, and then rejoin. The ball meets both walls of a corner at t = 1, and leaves one
# of two ways. Either way a far wall sends it straight back, and at t = 5 it may undo the first impact.
# Try 'carom explore' with --until 2, and then with none.
name: Rejoin
until: 6
balls:
  - {id: ball, position: [1, 0], velocity: [-1, 0]}
walls:
  - {id: low, through: [[-5/4, 0], [0, -5/3]]}
  - {id: high, through: [[-5/4, 0], [0, 5/3]]}
  - {id: far-low, through: [[1875/527, 0], [0, -1875/336]]}
  - {id: far-high, through: [[1875/527, 0], [0, 1875/336]]}
