name: Contracts
on: [push, pull_request]
permissions:
  contents: read
jobs:
  contracts:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - run: npm ci
      - run: npm exec --no -- tercet generate --check --format github
      - run: npm exec --no -- tercet lint --format github
      - if: github.event_name == 'pull_request'
        run: npm exec --no -- tercet breaking --against "origin/$GITHUB_BASE_REF" --format github
