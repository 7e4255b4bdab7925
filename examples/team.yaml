# One service for a team. docs/team.md walks through it.
publicUrl: https://proofgate.example.com

adapters:
  reviewer:
    revision: 1
    url: builtin:reviewer
    trusted: [npm test, npm run lint]
    evidenceKinds: &kinds [fs.stat, fs.list, fs.read, fs.glob, fs.grep, git.status, git.branch, git.remotes, git.diff]

profiles:
  web:
    adapters: [reviewer]
    securityCeiling: workspace
    evidence: { access: builtin, containment: builtin, allowedKinds: *kinds }
    observations: builtin
    deny:
      - { command: git push --force, reason: History is shared. Open a pull request. }
    hold:
      - { command: npm publish, reason: A person approves each release. }
      - { path: .github/workflows/**, reason: CI runs with the team's secrets. }
