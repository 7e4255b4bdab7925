# Runs Codex on a task, and fails the job if it claims more than it showed. Copy it to .github/workflows/.
name: Agent
on:
  workflow_dispatch:
    inputs:
      task:
        description: What the agent should do
        required: true
permissions:
  contents: read
jobs:
  agent:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      # Make the tarball with `npm pack` in a clone of Proofgate, and keep it in your repository.
      - name: Install
        run: npm ci && npm install --global @openai/codex ./tools/proofgate.tgz
      - name: Add the hooks
        run: proofgate init codex --verify "npm test"
      # It exits 0 even when its claim is still flagged. It runs unchecked commands, so use a runner that is thrown away.
      - name: Run the agent
        env:
          CODEX_API_KEY: ${{ secrets.CODEX_API_KEY }}
          TASK: ${{ inputs.task }}
        run: codex exec --dangerously-bypass-hook-trust --dangerously-bypass-approvals-and-sandbox "$TASK"
      - name: Fail on an unearned claim
        run: proofgate check --last --format github
