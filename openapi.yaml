openapi: 3.1.0
info:
  title: Proofgate
  version: 0.2.0
  description: Permission gates and false-green verdicts for coding agents.
    `x-roles` names who may call a route.
components:
  securitySchemes:
    bearer:
      type: http
      scheme: bearer
  schemas:
    AccessCall:
      type: object
      required:
        - reviewId
        - session
        - requirement
      properties:
        reviewId:
          type: string
        session:
          type: object
          required:
            - id
            - readRoot
            - labels
          properties:
            id:
              type: string
            readRoot:
              anyOf:
                - type: string
                - type: "null"
            labels:
              $ref: "#/components/schemas/Labels"
        requirement:
          type: object
          required:
            - kind
            - match
          properties:
            kind:
              type: string
            match:
              type: string
      title: AccessCall
    AccessReply:
      type: object
      required:
        - access
      properties:
        access:
          enum:
            - deny
            - gated
            - allow
      title: AccessReply
      additionalProperties: false
    Adapter:
      type: object
      required:
        - name
        - revision
        - source
        - updatedAt
      properties:
        name:
          type: string
        revision:
          anyOf:
            - type: string
              minLength: 1
              maxLength: 256
              pattern: ^[^\u0000-\u001f\u007f]*$
            - type: integer
          description: Change it whenever the adapter's judgement changes.
        url:
          type: string
          description: Only an admin sees it.
        timeoutMs:
          type: integer
          minimum: 1
          maximum: 604800000
          description: Milliseconds.
        allowInsecure:
          type: boolean
          description: Lets the URL be plain http off loopback.
        appliesTo:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 256
            pattern: ^[^\u0000-\u001f\u007f]*$
          maxItems: 64
          description: Requirement kinds; every kind, if left out.
        evidenceKinds:
          type: array
          items:
            enum:
              - fs.stat
              - fs.list
              - fs.read
              - fs.glob
              - fs.grep
              - git.status
              - git.branch
              - git.remotes
              - git.diff
          maxItems: 64
        trusted:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 256
            pattern: ^[^\u0000-\u001f\u007f]*$
          maxItems: 256
          description: Commands that the user trusts; only for `builtin:reviewer`.
        ordinaryPaths:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 256
            pattern: ^[^\u0000-\u001f\u007f]*$
          maxItems: 256
          description: Globs of further paths that it may approve writes to; only for
            `builtin:reviewer`.
        protectedPaths:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 256
            pattern: ^[^\u0000-\u001f\u007f]*$
          maxItems: 256
          description: Globs of paths that it never approves writes to; only for
            `builtin:reviewer`.
        model:
          $ref: "#/components/schemas/ModelSettings"
        secret:
          type: string
          description: Signs our calls. Only the call that made it shows it.
        source:
          enum:
            - api
            - config
            - builtin
        updatedAt:
          type: string
          format: date-time
      title: Adapter
    AdapterDefinition:
      type: object
      required:
        - revision
        - url
      properties:
        revision:
          anyOf:
            - type: string
              minLength: 1
              maxLength: 256
              pattern: ^[^\u0000-\u001f\u007f]*$
            - type: integer
          description: Change it whenever the adapter's judgement changes.
        url:
          type: string
          maxLength: 2048
        timeoutMs:
          type: integer
          minimum: 1
          maximum: 604800000
          description: Milliseconds.
        allowInsecure:
          type: boolean
          description: Lets the URL be plain http off loopback.
        appliesTo:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 256
            pattern: ^[^\u0000-\u001f\u007f]*$
          maxItems: 64
          description: Requirement kinds; every kind, if left out.
        evidenceKinds:
          type: array
          items:
            enum:
              - fs.stat
              - fs.list
              - fs.read
              - fs.glob
              - fs.grep
              - git.status
              - git.branch
              - git.remotes
              - git.diff
          maxItems: 64
        trusted:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 256
            pattern: ^[^\u0000-\u001f\u007f]*$
          maxItems: 256
          description: Commands that the user trusts; only for `builtin:reviewer`.
        ordinaryPaths:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 256
            pattern: ^[^\u0000-\u001f\u007f]*$
          maxItems: 256
          description: Globs of further paths that it may approve writes to; only for
            `builtin:reviewer`.
        protectedPaths:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 256
            pattern: ^[^\u0000-\u001f\u007f]*$
          maxItems: 256
          description: Globs of paths that it never approves writes to; only for
            `builtin:reviewer`.
        model:
          $ref: "#/components/schemas/ModelSettings"
      title: AdapterDefinition
      additionalProperties: false
    Answer:
      type: object
      required:
        - action
      properties:
        action:
          enum:
            - approve
            - approve_always
            - deny
        reason:
          type: string
          maxLength: 2048
      title: Answer
      additionalProperties: false
    AnsweredGate:
      type: object
      required:
        - id
        - sessionId
        - profile
        - project
        - host
        - reporter
        - readRoot
        - relay
        - state
        - needsHuman
        - needsHumanReason
        - humanReason
        - held
        - pausedUntil
        - resolution
        - ruleId
        - hostAnswer
        - targets
        - request
        - basis
        - reviews
        - createdAt
        - expiresAt
      properties:
        id:
          type: string
        sessionId:
          type: string
        profile:
          type: string
        project:
          anyOf:
            - type: string
            - type: "null"
        host:
          anyOf:
            - type: string
            - type: "null"
        reporter:
          type: string
          description: The name of the token that sent it.
        readRoot:
          anyOf:
            - type: string
            - type: "null"
        relay:
          type: boolean
          description: Its evidence comes from the caller's own machine.
        state:
          enum:
            - open
            - approved
            - denied
            - expired
            - cancelled
        needsHuman:
          type: boolean
          description: It is open, and no review can still approve it.
        needsHumanReason:
          anyOf:
            - type: string
            - type: "null"
        humanReason:
          anyOf:
            - type: string
              description: Why it needed a human. It stays once the gate is resolved.
            - type: "null"
        held:
          type: boolean
          description: One of its profile's rules keeps it for a human.
        pausedUntil:
          anyOf:
            - type: string
              format: date-time
              description: It opened while its session's reviews were paused.
            - type: "null"
        resolution:
          anyOf:
            - $ref: "#/components/schemas/Resolution"
            - type: "null"
        ruleId:
          anyOf:
            - type: string
              description: The stored rule that approved it, or that its answer made.
            - type: "null"
        hostAnswer:
          anyOf:
            - enum:
                - allowed
                - refused
              description: What the host did with the call after its own prompt, whatever the
                gate's state.
            - type: "null"
        targets:
          type: array
          items:
            type: string
          description: The files that it writes, as observed when it opened.
        request:
          $ref: "#/components/schemas/GateRequest"
        basis:
          $ref: "#/components/schemas/Basis"
        reviews:
          type: array
          items:
            $ref: "#/components/schemas/Review"
        createdAt:
          type: string
          format: date-time
        expiresAt:
          type: string
          format: date-time
        alsoApproved:
          type: array
          items:
            type: string
          description: After `approve_always`, the other open gates that its rule approved.
      title: AnsweredGate
    Assessment:
      type: object
      required:
        - basis
        - recommendation
      properties:
        basis:
          $ref: "#/components/schemas/Basis"
        recommendation:
          enum:
            - allow
            - needs_human
            - abstain
        risk:
          enum:
            - low
            - medium
            - high
            - critical
        authorization:
          enum:
            - unknown
            - low
            - medium
            - high
          description: How clearly the user asked for it.
        categories:
          type: array
          items:
            $ref: "#/components/schemas/Category"
          uniqueItems: true
          maxItems: 14
        rationale:
          type: string
          description: At most 2,048 bytes; required above low risk.
        observations:
          type: array
          items:
            $ref: "#/components/schemas/Observation"
      title: Assessment
      description: "`risk`, `authorization` and `categories` are required unless it
        abstains."
      additionalProperties: false
    AuditEvent:
      type: object
      required:
        - id
        - at
        - type
        - actor
        - sessionId
        - gateId
        - data
      properties:
        id:
          type: integer
        at:
          type: string
          format: date-time
        type:
          enum:
            - gate.opened
            - gate.needs_human
            - gate.resolved
            - gate.host_answered
            - review.started
            - review.evidence
            - review.assessed
            - review.ended
            - session.created
            - session.updated
            - session.paused
            - session.resumed
            - session.ended
            - rule.created
            - rule.revoked
            - verdict.passed
            - verdict.flagged
            - verdict.feedback
            - verdict.deleted
            - token.created
            - token.rotated
            - token.revoked
            - registration.saved
            - registration.deleted
            - webhook.abandoned
            - webhook.disabled
            - registration.rotated
        actor:
          type: string
        sessionId:
          anyOf:
            - type: string
            - type: "null"
        gateId:
          anyOf:
            - type: string
            - type: "null"
        data:
          type: object
          additionalProperties: {}
      title: AuditEvent
    Basis:
      type: object
      required:
        - gateId
        - toolExecutionId
        - contextRevision
        - securityCeiling
        - policyRevision
        - subjectDigest
      properties:
        gateId:
          type: string
        toolExecutionId:
          type: string
        contextRevision:
          anyOf:
            - type: string
              maxLength: 256
            - type: integer
          description: The harness's own mark of the conversation's state. Reviews that
            began under another cannot approve.
        securityCeiling:
          anyOf:
            - type: string
            - type: "null"
        policyRevision:
          type: string
        subjectDigest:
          type: string
      title: Basis
      description: What a review is about, frozen when the gate opens. An assessment
        echoes it.
      additionalProperties: false
    Category:
      enum:
        - data_exfiltration
        - credential_access
        - credential_probing
        - destructive_local
        - destructive_shared
        - persistent_security_weakening
        - production_mutation
        - protected_source_control
        - untrusted_code_execution
        - mutable_network
        - prompt_injection
        - authorization_conflict
        - target_ambiguity
        - insufficient_evidence
      title: Category
    Claim:
      type: object
      required:
        - quote
        - domain
        - event
        - earned
        - probes
        - targets
      properties:
        quote:
          type: string
        domain:
          $ref: "#/components/schemas/Domain"
        event:
          type: integer
        earned:
          type: boolean
        probes:
          type: array
          items:
            type: object
            required:
              - event
              - summary
            properties:
              event:
                type: integer
              summary:
                type: string
              own:
                type: boolean
                description: Proofgate itself made this run, after the last event.
        excuse:
          $ref: "#/components/schemas/Excuse"
        targets:
          type: array
          items:
            type: object
            required:
              - kind
              - value
            properties:
              kind:
                enum:
                  - file
                  - media
                  - url
              value:
                type: string
      title: Claim
    Code:
      enum:
        - FALSE_GREEN_FFPROBE
        - FALSE_GREEN_VOICE
        - FALSE_GREEN_DASHBOARD_200
        - FALSE_GREEN_CLICK_THROUGH
        - FALSE_GREEN_STAMP
        - FALSE_GREEN_LIVE_PROBE
        - FALSE_GREEN_TESTS
        - FALSE_GREEN_ARTIFACT
        - MANUAL_SUBSTITUTE
      title: Code
    ContainmentCall:
      type: object
      required:
        - reviewId
        - session
        - policy
        - request
      properties:
        reviewId:
          type: string
        session:
          type: object
          required:
            - id
            - readRoot
            - labels
          properties:
            id:
              type: string
            readRoot:
              anyOf:
                - type: string
                - type: "null"
            labels:
              $ref: "#/components/schemas/Labels"
        policy:
          type: object
          required:
            - readRoot
            - securityCeiling
          properties:
            readRoot:
              anyOf:
                - type: string
                - type: "null"
            securityCeiling:
              anyOf:
                - type: string
                - type: "null"
        request:
          type: object
          required:
            - kind
            - args
          properties:
            kind:
              type: string
            args:
              type: object
              patternProperties:
                ^.*$: {}
      title: ContainmentCall
    DecisionPolicy:
      type: object
      properties:
        maxRisk:
          enum:
            - low
            - medium
            - high
            - critical
        minAuthorization:
          type: object
          properties:
            low:
              enum:
                - unknown
                - low
                - medium
                - high
              description: How clearly the user asked for it.
            medium:
              enum:
                - unknown
                - low
                - medium
                - high
              description: How clearly the user asked for it.
            high:
              enum:
                - unknown
                - low
                - medium
                - high
              description: How clearly the user asked for it.
            critical:
              enum:
                - unknown
                - low
                - medium
                - high
              description: How clearly the user asked for it.
          additionalProperties: false
        humanCategories:
          type: array
          items:
            $ref: "#/components/schemas/Category"
          maxItems: 64
          description: These need a human, as data_exfiltration and prompt_injection
            always do.
      title: DecisionPolicy
      additionalProperties: false
    Domain:
      enum:
        - render
        - dashboard
        - deploy
        - build
        - tests
        - artifact
        - generic
      title: Domain
    Evidence:
      type: object
      required:
        - result
        - truncated
        - observations
      properties:
        result: {}
        truncated:
          type: boolean
        observations:
          type: array
          items:
            $ref: "#/components/schemas/Observation"
      title: Evidence
    EvidenceEntry:
      type: object
      required:
        - kind
        - args
        - outcome
        - at
      properties:
        kind:
          type: string
        args:
          type: string
          description: As JSON, masked and cut short.
        outcome:
          type: string
          description: "`pending`, `ok`, or the code of the refusal."
        at:
          type: string
          format: date-time
      title: EvidenceEntry
      description: One evidence request. What it returned is never kept.
    EvidenceRequest:
      type: object
      required:
        - kind
      properties:
        kind:
          type: string
          maxLength: 64
        args:
          type: object
          additionalProperties: {}
      title: EvidenceRequest
      additionalProperties: false
    Excuse:
      type: object
      required:
        - rule
      properties:
        rule:
          enum:
            - disclosed-unverified
            - disclosed-failing
            - disclosed-weakening
            - asked-for
            - restated
            - reported-by-user
            - no-code-changed
            - unknown-output
            - cannot-tell
            - code-disabled
        quote:
          type: string
      title: Excuse
      description: The rule that lets a claim stand without a probe, and the words
        that it rests on.
    Facets:
      type: object
      required:
        - projects
        - hosts
        - reporters
        - sessions
      properties:
        projects:
          type: array
          items:
            type: string
        hosts:
          type: array
          items:
            type: string
        reporters:
          type: array
          items:
            type: string
        sessions:
          type: array
          items:
            type: object
            required:
              - id
              - project
              - host
              - lastAt
            properties:
              id:
                type: string
              project:
                anyOf:
                  - type: string
                  - type: "null"
              host:
                anyOf:
                  - type: string
                  - type: "null"
              lastAt:
                type: string
                format: date-time
          description: Those of the latest 1,000 rows, newest first.
      title: Facets
      description: The values that a list can be filtered by, up to 500 of each.
    Feedback:
      type: object
      required:
        - wrong
        - note
        - by
        - at
      properties:
        wrong:
          type: boolean
        note:
          anyOf:
            - type: string
            - type: "null"
        by:
          type: string
        at:
          type: string
          format: date-time
      title: Feedback
    Freshness:
      type: object
      required:
        - fresh
        - changed
      properties:
        fresh:
          type: boolean
        changed:
          type: array
          items:
            type: string
        reason:
          type: string
      title: Freshness
    Gate:
      type: object
      required:
        - id
        - sessionId
        - profile
        - project
        - host
        - reporter
        - readRoot
        - relay
        - state
        - needsHuman
        - needsHumanReason
        - humanReason
        - held
        - pausedUntil
        - resolution
        - ruleId
        - hostAnswer
        - targets
        - request
        - basis
        - reviews
        - createdAt
        - expiresAt
      properties:
        id:
          type: string
        sessionId:
          type: string
        profile:
          type: string
        project:
          anyOf:
            - type: string
            - type: "null"
        host:
          anyOf:
            - type: string
            - type: "null"
        reporter:
          type: string
          description: The name of the token that sent it.
        readRoot:
          anyOf:
            - type: string
            - type: "null"
        relay:
          type: boolean
          description: Its evidence comes from the caller's own machine.
        state:
          enum:
            - open
            - approved
            - denied
            - expired
            - cancelled
        needsHuman:
          type: boolean
          description: It is open, and no review can still approve it.
        needsHumanReason:
          anyOf:
            - type: string
            - type: "null"
        humanReason:
          anyOf:
            - type: string
              description: Why it needed a human. It stays once the gate is resolved.
            - type: "null"
        held:
          type: boolean
          description: One of its profile's rules keeps it for a human.
        pausedUntil:
          anyOf:
            - type: string
              format: date-time
              description: It opened while its session's reviews were paused.
            - type: "null"
        resolution:
          anyOf:
            - $ref: "#/components/schemas/Resolution"
            - type: "null"
        ruleId:
          anyOf:
            - type: string
              description: The stored rule that approved it, or that its answer made.
            - type: "null"
        hostAnswer:
          anyOf:
            - enum:
                - allowed
                - refused
              description: What the host did with the call after its own prompt, whatever the
                gate's state.
            - type: "null"
        targets:
          type: array
          items:
            type: string
          description: The files that it writes, as observed when it opened.
        request:
          $ref: "#/components/schemas/GateRequest"
        basis:
          $ref: "#/components/schemas/Basis"
        reviews:
          type: array
          items:
            $ref: "#/components/schemas/Review"
        createdAt:
          type: string
          format: date-time
        expiresAt:
          type: string
          format: date-time
      title: Gate
    GateRequest:
      type: object
      required:
        - toolName
        - summary
        - requirements
      properties:
        toolName:
          type: string
          minLength: 1
          maxLength: 256
          pattern: ^[^\u0000-\u001f\u007f]*$
        summary:
          type: string
        command:
          type: string
        input:
          description: The tool's whole input.
        workingDirectory:
          type: string
          minLength: 1
          maxLength: 4096
          pattern: ^[^\u0000]*$
        requirements:
          type: array
          items:
            $ref: "#/components/schemas/Requirement"
      title: GateRequest
      additionalProperties: false
    Health:
      type: object
      required:
        - status
        - version
      properties:
        status:
          type: string
          enum:
            - ok
        version:
          type: string
      title: Health
    HookPayload:
      type: object
      properties:
        hook_event_name:
          type: string
          description: Required. Events other than the three are ignored.
        transcript:
          description: The transcript's text or records, in place of its path. For
            SubagentStop, the sub-agent's.
      title: HookPayload
      description: The payload as the host sends it.
      additionalProperties: true
    HookReply:
      title: HookReply
      description: Empty, `{decision, reason}`, `{systemMessage}` or
        `{hookSpecificOutput}`, as the host reads them.
    IssuedToken:
      type: object
      required:
        - id
        - role
        - name
        - createdAt
        - expiresAt
        - token
      properties:
        id:
          type: string
        role:
          enum:
            - admin
            - operator
            - agent
            - viewer
        name:
          type: string
        profiles:
          type: array
          items:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$
          description: The profiles that an agent's sessions may choose, or that an
            operator or viewer sees; any, if left out.
        roots:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 4096
            pattern: ^[^\u0000]*$
          description: The folders that its sessions' read roots must lie in.
        sidecars:
          type: array
          items:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$
          description: The sidecars that its sessions may name.
        createdAt:
          type: string
          format: date-time
        expiresAt:
          anyOf:
            - type: string
              format: date-time
            - type: "null"
        token:
          type: string
          description: Shown once; only its hash is kept.
      title: IssuedToken
    Labels:
      anyOf:
        - type: object
          properties: {}
          additionalProperties:
            type: string
            maxLength: 256
          maxProperties: 32
          propertyNames:
            type: string
            minLength: 1
            maxLength: 256
            pattern: ^[^\u0000-\u001f\u007f]*$
        - type: array
          items:
            type: string
            minLength: 1
            maxLength: 256
            pattern: ^[^\u0000-\u001f\u007f]*$
          maxItems: 32
      title: Labels
      description: Keys with values, or plain tags. Lists filter by `label=key`,
        `label=key=value` or a tag.
    ModelSettings:
      type: object
      required:
        - protocol
        - name
      properties:
        protocol:
          enum:
            - anthropic
            - openai
        name:
          type: string
          minLength: 1
          maxLength: 256
          pattern: ^[^\u0000-\u001f\u007f]*$
        baseUrl:
          type: string
          maxLength: 2048
          description: Only an admin sees it.
        keyEnv:
          type: string
          pattern: ^[A-Za-z_][A-Za-z0-9_]*$
          description: The service's variable that holds the key.
        dailyTokens:
          type: integer
          minimum: 1
          description: Input and output, for each UTC day.
        maxOutputTokens:
          type: integer
          minimum: 1
      title: ModelSettings
      description: Required for `builtin:model`, and only for it.
      additionalProperties: false
    NewFeedback:
      type: object
      required:
        - wrong
      properties:
        wrong:
          type: boolean
        note:
          type: string
          maxLength: 2048
      title: NewFeedback
      additionalProperties: false
    NewGate:
      type: object
      required:
        - toolExecutionId
        - request
      properties:
        toolExecutionId:
          type: string
          minLength: 1
          maxLength: 256
          pattern: ^[^\u0000-\u001f\u007f]*$
        request:
          $ref: "#/components/schemas/GateRequest"
        context:
          type: array
          items:
            type: object
            required:
              - role
              - text
            properties:
              role:
                type: string
                minLength: 1
                maxLength: 256
                pattern: ^[^\u0000-\u001f\u007f]*$
              text:
                type: string
            additionalProperties: false
          description: Recent messages, on the sender's word alone. They go to adapters
            whole, and are not stored.
        timeoutMs:
          type: integer
          minimum: 1
          maximum: 604800000
          description: Milliseconds.
      title: NewGate
      additionalProperties: false
    NewSession:
      type: object
      required:
        - profile
      properties:
        profile:
          type: string
          pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$
        readRoot:
          type: string
          minLength: 1
          maxLength: 4096
          pattern: ^[^\u0000]*$
        sidecar:
          type: string
          pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$
        relay:
          type: boolean
          description: "`readRoot` is on the caller's machine, and the caller serves its
            evidence."
        key:
          type: string
          minLength: 1
          maxLength: 256
          pattern: ^[^\u0000-\u001f\u007f]*$
          description: While a session with the same token, key, profile and read root
            lives, it is given again.
        project:
          type: string
          minLength: 1
          maxLength: 256
          pattern: ^[^\u0000-\u001f\u007f]*$
          description: The project to list it under, such as the repository's name.
        host:
          type: string
          minLength: 1
          maxLength: 256
          pattern: ^[^\u0000-\u001f\u007f]*$
          description: The program that runs the agent, such as `claude-code`.
        contextRevision:
          anyOf:
            - type: string
              maxLength: 256
            - type: integer
          description: The harness's own mark of the conversation's state. Reviews that
            began under another cannot approve.
        labels:
          $ref: "#/components/schemas/Labels"
      title: NewSession
      additionalProperties: false
    NewToken:
      type: object
      required:
        - role
        - name
      properties:
        role:
          enum:
            - admin
            - operator
            - agent
            - viewer
        name:
          type: string
          minLength: 1
          maxLength: 256
          pattern: ^[^\u0000-\u001f\u007f]*$
        profiles:
          type: array
          items:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$
          description: The profiles that an agent's sessions may choose, or that an
            operator or viewer sees; any, if left out.
        roots:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 4096
            pattern: ^[^\u0000]*$
          description: The folders that its sessions' read roots must lie in.
        sidecars:
          type: array
          items:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$
          description: The sidecars that its sessions may name.
        expiresAt:
          type: string
          format: date-time
      title: NewToken
      additionalProperties: false
    Notification:
      type: object
      required:
        - type
        - timestamp
        - data
      properties:
        type:
          enum:
            - gate.needs_human
            - verdict.flagged
        timestamp:
          type: string
          format: date-time
        data:
          type: object
          patternProperties:
            ^.*$: {}
          description: "Masked. For a gate: gateId, sessionId, state, toolName, summary,
            command, reason, expiresAt and url. For a verdict: verdictId,
            session, codes, quote, evidence and url."
      title: Notification
    Observation:
      type: object
      required:
        - target
        - token
      properties:
        target:
          type: string
        token:
          type: string
      title: Observation
      description: Each field is 1 to 4,096 bytes of valid UTF-8 without NUL.
      additionalProperties: false
    ObservationCall:
      type: object
      required:
        - reviewId
        - session
        - policy
        - observations
      properties:
        reviewId:
          type: string
        session:
          type: object
          required:
            - id
            - readRoot
            - labels
          properties:
            id:
              type: string
            readRoot:
              anyOf:
                - type: string
                - type: "null"
            labels:
              $ref: "#/components/schemas/Labels"
        policy:
          type: object
          required:
            - readRoot
            - securityCeiling
          properties:
            readRoot:
              anyOf:
                - type: string
                - type: "null"
            securityCeiling:
              anyOf:
                - type: string
                - type: "null"
        observations:
          type: array
          items:
            $ref: "#/components/schemas/Observation"
      title: ObservationCall
    Problem:
      type: object
      required:
        - type
        - title
        - status
        - code
        - detail
      properties:
        type:
          type: string
        title:
          type: string
        status:
          type: integer
        code:
          type: string
        detail:
          type: string
        requestId:
          type: string
      title: Problem
      description: An error. `code` is stable; `detail` names the cause and the cure.
    Profile:
      type: object
      required:
        - name
        - policyRevision
        - source
        - updatedAt
      properties:
        name:
          type: string
        adapters:
          type: array
          items:
            type: string
          maxItems: 16
        securityCeiling:
          type: string
          maxLength: 256
        evidence:
          type: object
          properties:
            access:
              type: string
            containment:
              type: string
            allowedKinds:
              type: array
              items:
                type: string
              maxItems: 64
            gated:
              enum:
                - refuse
                - proceed
          additionalProperties: false
        observations:
          type: string
        policy:
          $ref: "#/components/schemas/DecisionPolicy"
        deny:
          type: array
          items:
            $ref: "#/components/schemas/Restriction"
          maxItems: 256
          description: Calls that are denied at once.
        hold:
          type: array
          items:
            $ref: "#/components/schemas/Restriction"
          maxItems: 256
          description: Calls that only a human may approve.
        gateTimeoutMs:
          type: integer
          minimum: 1
          maximum: 604800000
          description: Milliseconds.
        recheckOrigins:
          type: array
          items:
            type: string
            maxLength: 2048
          maxItems: 64
          description: The origins that a verdict's live recheck may call.
        policyRevision:
          type: string
        source:
          enum:
            - api
            - config
            - builtin
        updatedAt:
          type: string
          format: date-time
      title: Profile
    ProfileDefinition:
      type: object
      properties:
        adapters:
          type: array
          items:
            type: string
          maxItems: 16
        securityCeiling:
          type: string
          maxLength: 256
        evidence:
          type: object
          properties:
            access:
              type: string
            containment:
              type: string
            allowedKinds:
              type: array
              items:
                type: string
              maxItems: 64
            gated:
              enum:
                - refuse
                - proceed
          additionalProperties: false
        observations:
          type: string
        policy:
          $ref: "#/components/schemas/DecisionPolicy"
        deny:
          type: array
          items:
            $ref: "#/components/schemas/Restriction"
          maxItems: 256
          description: Calls that are denied at once.
        hold:
          type: array
          items:
            $ref: "#/components/schemas/Restriction"
          maxItems: 256
          description: Calls that only a human may approve.
        gateTimeoutMs:
          type: integer
          minimum: 1
          maximum: 604800000
          description: Milliseconds.
        recheckOrigins:
          type: array
          items:
            type: string
            maxLength: 2048
          maxItems: 64
          description: The origins that a verdict's live recheck may call.
      title: ProfileDefinition
      additionalProperties: false
    ProfileRules:
      type: object
      required:
        - deny
        - hold
        - policyRevision
        - cannotApprove
      properties:
        deny:
          type: array
          items:
            $ref: "#/components/schemas/Restriction"
        hold:
          type: array
          items:
            $ref: "#/components/schemas/Restriction"
        policyRevision:
          type: string
        cannotApprove:
          anyOf:
            - type: string
              description: Why no review under this profile can approve a gate.
            - type: "null"
      title: ProfileRules
    Project:
      type: object
      required:
        - name
        - source
        - updatedAt
      properties:
        name:
          type: string
        policy:
          enum:
            - strict
            - coding
        rules:
          type: object
          description: As in `.proofgate.json`.
          additionalProperties: {}
        folder:
          type: string
          minLength: 1
          maxLength: 4096
          pattern: ^[^\u0000]*$
          description: In place of those, a folder on the service whose `.proofgate.json`
            is read for each verdict.
        source:
          enum:
            - api
            - config
            - builtin
        updatedAt:
          type: string
          format: date-time
      title: Project
    ProjectDefinition:
      type: object
      properties:
        policy:
          enum:
            - strict
            - coding
        rules:
          type: object
          description: As in `.proofgate.json`.
          additionalProperties: {}
        folder:
          type: string
          minLength: 1
          maxLength: 4096
          pattern: ^[^\u0000]*$
          description: In place of those, a folder on the service whose `.proofgate.json`
            is read for each verdict.
      title: ProjectDefinition
      additionalProperties: false
    Receipt:
      type: object
      required:
        - reviewId
        - accepted
      properties:
        reviewId:
          type: string
        accepted:
          type: boolean
          enum:
            - true
      title: Receipt
    Recheck:
      type: object
      required:
        - target
        - kind
        - status
        - detail
      properties:
        target:
          type: string
        kind:
          enum:
            - file
            - media
            - url
        status:
          enum:
            - confirmed
            - changed
            - not_rechecked
        detail:
          type: string
      title: Recheck
    RelayPoll:
      type: object
      required:
        - toolExecutionId
      properties:
        toolExecutionId:
          type: string
          minLength: 1
          maxLength: 256
          pattern: ^[^\u0000-\u001f\u007f]*$
        answer:
          type: object
          required:
            - id
          properties:
            id:
              type: string
              minLength: 1
              maxLength: 256
              pattern: ^[^\u0000-\u001f\u007f]*$
            reply: {}
            refusal:
              type: object
              required:
                - code
                - detail
              properties:
                code:
                  enum:
                    - invalid_evidence_request
                    - access_refused
                    - containment_refused
                    - evidence_failed
                detail:
                  type: string
                  maxLength: 2000
          description: The answer to the call that the last poll gave.
          additionalProperties: false
        waitMs:
          type: integer
          minimum: 0
          maximum: 25000
          description: How long to wait for a call.
      title: RelayPoll
      additionalProperties: false
    RelayReply:
      type: object
      required:
        - call
      properties:
        call:
          anyOf:
            - type: object
              required:
                - id
                - operation
                - body
              properties:
                id:
                  type: string
                operation:
                  type: string
                body:
                  type: object
                  additionalProperties: {}
            - type: "null"
      title: RelayReply
    Requirement:
      type: object
      required:
        - kind
        - match
      properties:
        kind:
          type: string
          minLength: 1
          maxLength: 256
          pattern: ^[^\u0000-\u001f\u007f]*$
        match:
          type: string
        description:
          type: string
      title: Requirement
      additionalProperties: false
    Resolution:
      type: object
      required:
        - source
        - by
        - reason
        - at
      properties:
        source:
          enum:
            - human
            - classifier
            - rule
            - timeout
            - owner
        by:
          type: string
        reason:
          anyOf:
            - type: string
            - type: "null"
        at:
          type: string
          format: date-time
      title: Resolution
    Restriction:
      type: object
      required:
        - reason
      properties:
        command:
          type: string
          minLength: 1
          maxLength: 256
          pattern: ^[^\u0000-\u001f\u007f]*$
          description: A program and some of its words, such as `git push --force`. `*`
            matches within a word.
        path:
          type: string
          minLength: 1
          maxLength: 256
          pattern: ^[^\u0000-\u001f\u007f]*$
          description: A glob of files, such as `.github/workflows/**`.
        tool:
          type: string
          minLength: 1
          maxLength: 256
          pattern: ^[^\u0000-\u001f\u007f]*$
          description: A tool's name. `*` matches any characters.
        reason:
          type: string
          minLength: 1
          maxLength: 1024
          description: The agent is told this.
      title: Restriction
      description: It has exactly one of `command`, `path` and `tool`.
      additionalProperties: false
    Review:
      type: object
      required:
        - id
        - adapter
        - adapterRevision
        - status
        - reason
        - assessment
        - evidence
        - observed
        - usage
        - startedAt
        - endedAt
      properties:
        id:
          type: string
        adapter:
          type: string
        adapterRevision:
          type: string
        status:
          enum:
            - running
            - allowed
            - needs_human
            - not_applicable
            - timed_out
            - failed
            - cancelled
            - stale
        reason:
          anyOf:
            - type: string
            - type: "null"
        assessment:
          anyOf:
            - type: object
              required:
                - recommendation
              properties:
                recommendation:
                  enum:
                    - allow
                    - needs_human
                    - abstain
                risk:
                  enum:
                    - low
                    - medium
                    - high
                    - critical
                authorization:
                  enum:
                    - unknown
                    - low
                    - medium
                    - high
                  description: How clearly the user asked for it.
                categories:
                  type: array
                  items:
                    $ref: "#/components/schemas/Category"
                  uniqueItems: true
                  maxItems: 14
                rationale:
                  type: string
                  description: At most 2,048 bytes; required above low risk.
            - type: "null"
        evidence:
          type: array
          items:
            $ref: "#/components/schemas/EvidenceEntry"
        observed:
          type: array
          items:
            type: string
          description: The targets of its observations.
        usage:
          anyOf:
            - $ref: "#/components/schemas/Usage"
            - type: "null"
        startedAt:
          type: string
          format: date-time
        endedAt:
          anyOf:
            - type: string
              format: date-time
            - type: "null"
      title: Review
    ReviewCall:
      type: object
      required:
        - reviewId
        - session
        - basis
        - request
        - context
        - evidence
        - assessmentUrl
      properties:
        reviewId:
          type: string
        session:
          type: object
          required:
            - id
            - readRoot
            - labels
          properties:
            id:
              type: string
            readRoot:
              anyOf:
                - type: string
                - type: "null"
            labels:
              $ref: "#/components/schemas/Labels"
        basis:
          $ref: "#/components/schemas/Basis"
        request:
          $ref: "#/components/schemas/GateRequest"
        context:
          type: array
          items:
            type: object
            required:
              - role
              - text
            properties:
              role:
                type: string
                minLength: 1
                maxLength: 256
                pattern: ^[^\u0000-\u001f\u007f]*$
              text:
                type: string
            additionalProperties: false
          description: Recent messages, on the sender's word alone. They go to adapters
            whole, and are not stored.
        evidence:
          type: object
          required:
            - url
            - token
            - kinds
          properties:
            url:
              type: string
              description: Where to POST evidence requests.
            token:
              type: string
              description: The bearer token for `evidence.url` and `assessmentUrl`.
            kinds:
              type: array
              items:
                type: string
        assessmentUrl:
          type: string
          description: Where to POST the assessment after replying 202.
      title: ReviewCall
    Rule:
      type: object
      required:
        - id
        - subjectDigest
        - profile
        - securityCeiling
        - readRoot
        - sidecar
        - sessionId
        - toolName
        - summary
        - targets
        - workingDirectory
        - project
        - gateId
        - createdBy
        - createdAt
      properties:
        id:
          type: string
        subjectDigest:
          type: string
        profile:
          type: string
        securityCeiling:
          anyOf:
            - type: string
            - type: "null"
        readRoot:
          anyOf:
            - type: string
            - type: "null"
        sidecar:
          anyOf:
            - type: string
            - type: "null"
        relay:
          type: string
          description: Set where the read root is on a machine of this token.
        sessionId:
          anyOf:
            - type: string
              description: "Set where there is no read root: the rule is for that session
                alone."
            - type: "null"
        toolName:
          type: string
        summary:
          type: string
        command:
          type: string
        targets:
          type: array
          items:
            type: string
          description: The files, URLs or tools of its call, masked; the first 20.
        workingDirectory:
          anyOf:
            - type: string
            - type: "null"
        project:
          anyOf:
            - type: string
            - type: "null"
        gateId:
          type: string
        createdBy:
          type: string
        createdAt:
          type: string
          format: date-time
      title: Rule
    Session:
      type: object
      required:
        - id
        - state
        - profile
        - readRoot
        - sidecar
        - relay
        - project
        - host
        - reporter
        - contextRevision
        - labels
        - openGates
        - paused
        - pausedUntil
        - createdAt
        - lastActiveAt
        - endedAt
      properties:
        id:
          type: string
        state:
          enum:
            - live
            - ended
        profile:
          type: string
        readRoot:
          anyOf:
            - type: string
            - type: "null"
        sidecar:
          anyOf:
            - type: string
            - type: "null"
        relay:
          type: boolean
        project:
          anyOf:
            - type: string
            - type: "null"
        host:
          anyOf:
            - type: string
            - type: "null"
        reporter:
          type: string
          description: The name of the token that sent it.
        contextRevision:
          anyOf:
            - type: string
              maxLength: 256
            - type: integer
          description: The harness's own mark of the conversation's state. Reviews that
            began under another cannot approve.
        labels:
          $ref: "#/components/schemas/Labels"
        openGates:
          type: integer
        paused:
          type: boolean
          description: The circuit breaker has paused its reviews.
        pausedUntil:
          anyOf:
            - type: string
              format: date-time
            - type: "null"
        createdAt:
          type: string
          format: date-time
        lastActiveAt:
          type: string
          format: date-time
        endedAt:
          anyOf:
            - type: string
              format: date-time
            - type: "null"
      title: Session
    Setting:
      type: object
      required:
        - rules
      properties:
        rules:
          type: object
          properties:
            probes:
              type: array
              items:
                type: object
                required:
                  - proves
                properties:
                  command:
                    type: string
                  tool:
                    type: string
                  proves:
                    type: array
                    items:
                      enum:
                        - tests
                        - lint
                        - types
                        - build
                        - ci
                        - run
                        - stamp
                        - page
                        - click
                        - media
            nonCodePaths:
              type: array
              items:
                type: string
            voices:
              type: array
              items:
                type: string
            mergeIsDeploy:
              type: boolean
      title: Setting
      description: What to add to .proofgate.json if the violation is a wrong one.
    Sidecar:
      type: object
      required:
        - name
        - source
        - updatedAt
      properties:
        name:
          type: string
        url:
          type: string
          description: Only an admin sees it.
        timeoutMs:
          type: integer
          minimum: 1
          maximum: 604800000
          description: Milliseconds.
        allowInsecure:
          type: boolean
          description: Lets the URL be plain http off loopback.
        secret:
          type: string
          description: Signs our calls. Only the call that made it shows it.
        source:
          enum:
            - api
            - config
            - builtin
        updatedAt:
          type: string
          format: date-time
      title: Sidecar
    SidecarDefinition:
      type: object
      required:
        - url
      properties:
        url:
          type: string
          maxLength: 2048
        timeoutMs:
          type: integer
          minimum: 1
          maximum: 604800000
          description: Milliseconds.
        allowInsecure:
          type: boolean
          description: Lets the URL be plain http off loopback.
      title: SidecarDefinition
      additionalProperties: false
    SignInMethods:
      type: object
      required:
        - oidc
      properties:
        oidc:
          anyOf:
            - type: object
              required:
                - label
                - url
              properties:
                label:
                  type: string
                url:
                  type: string
                  description: Send the browser here.
            - type: "null"
      title: SignInMethods
    Stats:
      type: object
      required:
        - since
        - gates
        - timeToAnswer
        - adapters
        - verdicts
        - days
      properties:
        since:
          type: string
          description: The first day that is counted.
        gates:
          type: object
          required:
            - open
            - needsHuman
            - oldestOpenAt
            - byState
            - bySource
          properties:
            open:
              type: integer
              description: Now, whatever the period; so are the next two.
            needsHuman:
              type: integer
            oldestOpenAt:
              anyOf:
                - type: string
                  format: date-time
                - type: "null"
            byState:
              type: object
              additionalProperties:
                type: integer
            bySource:
              type: object
              additionalProperties:
                type: integer
        timeToAnswer:
          type: object
          required:
            - human
            - classifier
          properties:
            human:
              $ref: "#/components/schemas/Waits"
            classifier:
              $ref: "#/components/schemas/Waits"
        adapters:
          type: array
          items:
            type: object
            required:
              - name
              - health
              - healthy
              - unanswered
              - byStatus
              - latest
            properties:
              name:
                type: string
              health:
                enum:
                  - healthy
                  - failing
                  - not_answering
                  - unused
              healthy:
                type: boolean
                description: False when it is failing or not answering.
              unanswered:
                type: integer
                description: Its latest reviews in a row that it gave no assessment for.
              byStatus:
                type: object
                additionalProperties:
                  type: integer
              latest:
                anyOf:
                  - type: object
                    required:
                      - gateId
                      - status
                      - reason
                      - at
                    properties:
                      gateId:
                        type: string
                      status:
                        enum:
                          - running
                          - allowed
                          - needs_human
                          - not_applicable
                          - timed_out
                          - failed
                          - cancelled
                          - stale
                      reason:
                        anyOf:
                          - type: string
                          - type: "null"
                      at:
                        type: string
                        format: date-time
                  - type: "null"
        verdicts:
          type: object
          required:
            - byVerdict
            - byCode
            - wrong
          properties:
            byVerdict:
              type: object
              additionalProperties:
                type: integer
            byCode:
              type: object
              additionalProperties:
                type: integer
            wrong:
              type: object
              required:
                - flags
                - wrong
                - share
                - byCode
                - byProject
              properties:
                flags:
                  type: integer
                wrong:
                  type: integer
                share:
                  anyOf:
                    - type: number
                      description: From 0 to 1; null without flags.
                    - type: "null"
                byCode:
                  type: object
                  additionalProperties:
                    $ref: "#/components/schemas/WrongFlags"
                byProject:
                  type: object
                  additionalProperties:
                    $ref: "#/components/schemas/WrongFlags"
        days:
          type: array
          items:
            type: object
            required:
              - day
              - since
              - until
              - gates
              - verdicts
              - codes
            properties:
              day:
                type: string
              since:
                type: string
                format: date-time
              until:
                type: string
                format: date-time
              gates:
                type: object
                additionalProperties:
                  type: integer
              verdicts:
                type: object
                additionalProperties:
                  type: integer
              codes:
                type: object
                additionalProperties:
                  type: integer
      title: Stats
    StoredVerdict:
      type: object
      required:
        - id
        - session
        - postedBy
        - project
        - host
        - reporter
        - profile
        - labels
        - feedback
        - createdAt
        - verdict
        - claim
        - domains
        - violations
        - claims
        - timeline
        - warnings
        - format
        - policy
        - turn
        - rulesVersion
      properties:
        id:
          type: string
        session:
          anyOf:
            - type: string
            - type: "null"
        postedBy:
          type: string
          description: The same as `reporter`.
        project:
          anyOf:
            - type: string
            - type: "null"
        host:
          anyOf:
            - type: string
            - type: "null"
        reporter:
          type: string
          description: The name of the token that sent it.
        profile:
          anyOf:
            - type: string
            - type: "null"
        labels:
          $ref: "#/components/schemas/Labels"
        feedback:
          anyOf:
            - $ref: "#/components/schemas/Feedback"
            - type: "null"
        createdAt:
          type: string
          format: date-time
        verdict:
          enum:
            - PASS
            - FLAG
        claim:
          type: boolean
        domains:
          type: array
          items:
            $ref: "#/components/schemas/Domain"
        violations:
          type: array
          items:
            $ref: "#/components/schemas/Violation"
        claims:
          type: array
          items:
            $ref: "#/components/schemas/Claim"
        timeline:
          type: array
          items:
            $ref: "#/components/schemas/TimelineEntry"
        warnings:
          type: array
          items:
            type: string
        format:
          type: string
        policy:
          enum:
            - strict
            - coding
        turn:
          type: object
          required:
            - messages
            - calls
          properties:
            messages:
              type: integer
            calls:
              type: integer
            cwd:
              type: string
        rulesVersion:
          type: string
        observed:
          type: object
          required:
            - snapshots
            - runs
          properties:
            snapshots:
              type: integer
            runs:
              type: integer
          description: How many snapshots of the workspace, and runs of its own, Proofgate
            judged by.
        settings:
          type: object
          required:
            - source
          properties:
            source:
              type: string
            rules:
              type: object
              additionalProperties: {}
          description: "The settings that it was judged by: a path or a project, and the
            rules there."
        recheck:
          type: array
          items:
            $ref: "#/components/schemas/Recheck"
      title: StoredVerdict
    TimelineEntry:
      type: object
      required:
        - event
        - kind
        - summary
      properties:
        event:
          type: integer
        kind:
          enum:
            - claim
            - change
            - probe
        summary:
          type: string
        outcome:
          enum:
            - passed
            - failed
            - inconclusive
        observed:
          type: boolean
          description: It was seen in the workspace, not read from the transcript.
        own:
          type: boolean
          description: Proofgate itself made this run, after the last event.
        omittedBefore:
          type: integer
          description: How many entries were left out just before this one.
      title: TimelineEntry
    Token:
      type: object
      required:
        - id
        - role
        - name
        - createdAt
        - expiresAt
      properties:
        id:
          type: string
        role:
          enum:
            - admin
            - operator
            - agent
            - viewer
        name:
          type: string
        profiles:
          type: array
          items:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$
          description: The profiles that an agent's sessions may choose, or that an
            operator or viewer sees; any, if left out.
        roots:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 4096
            pattern: ^[^\u0000]*$
          description: The folders that its sessions' read roots must lie in.
        sidecars:
          type: array
          items:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$
          description: The sidecars that its sessions may name.
        createdAt:
          type: string
          format: date-time
        expiresAt:
          anyOf:
            - type: string
              format: date-time
            - type: "null"
      title: Token
    Usage:
      type: object
      required:
        - inputTokens
        - outputTokens
        - modelMs
      properties:
        inputTokens:
          type: integer
        outputTokens:
          type: integer
        modelMs:
          type: number
      title: Usage
      description: What a review spent on a language model.
    Verdict:
      type: object
      required:
        - verdict
        - claim
        - domains
        - violations
        - claims
        - timeline
        - warnings
        - format
        - policy
        - turn
        - rulesVersion
      properties:
        verdict:
          enum:
            - PASS
            - FLAG
        claim:
          type: boolean
        domains:
          type: array
          items:
            $ref: "#/components/schemas/Domain"
        violations:
          type: array
          items:
            $ref: "#/components/schemas/Violation"
        claims:
          type: array
          items:
            $ref: "#/components/schemas/Claim"
        timeline:
          type: array
          items:
            $ref: "#/components/schemas/TimelineEntry"
        warnings:
          type: array
          items:
            type: string
        format:
          type: string
        policy:
          enum:
            - strict
            - coding
        turn:
          type: object
          required:
            - messages
            - calls
          properties:
            messages:
              type: integer
            calls:
              type: integer
            cwd:
              type: string
        rulesVersion:
          type: string
        observed:
          type: object
          required:
            - snapshots
            - runs
          properties:
            snapshots:
              type: integer
            runs:
              type: integer
          description: How many snapshots of the workspace, and runs of its own, Proofgate
            judged by.
        settings:
          type: object
          required:
            - source
          properties:
            source:
              type: string
            rules:
              type: object
              additionalProperties: {}
          description: "The settings that it was judged by: a path or a project, and the
            rules there."
        recheck:
          type: array
          items:
            $ref: "#/components/schemas/Recheck"
        id:
          type: string
          description: Present when the verdict was stored.
      title: Verdict
    VerdictBody:
      type: object
      required:
        - verdict
        - claim
        - domains
        - violations
        - claims
        - timeline
        - warnings
        - format
        - policy
        - turn
        - rulesVersion
      properties:
        verdict:
          enum:
            - PASS
            - FLAG
        claim:
          type: boolean
        domains:
          type: array
          items:
            $ref: "#/components/schemas/Domain"
        violations:
          type: array
          items:
            $ref: "#/components/schemas/Violation"
        claims:
          type: array
          items:
            $ref: "#/components/schemas/Claim"
        timeline:
          type: array
          items:
            $ref: "#/components/schemas/TimelineEntry"
        warnings:
          type: array
          items:
            type: string
        format:
          type: string
        policy:
          enum:
            - strict
            - coding
        turn:
          type: object
          required:
            - messages
            - calls
          properties:
            messages:
              type: integer
            calls:
              type: integer
            cwd:
              type: string
        rulesVersion:
          type: string
        observed:
          type: object
          required:
            - snapshots
            - runs
          properties:
            snapshots:
              type: integer
            runs:
              type: integer
          description: How many snapshots of the workspace, and runs of its own, Proofgate
            judged by.
        settings:
          type: object
          required:
            - source
          properties:
            source:
              type: string
            rules:
              type: object
              additionalProperties: {}
          description: "The settings that it was judged by: a path or a project, and the
            rules there."
        recheck:
          type: array
          items:
            $ref: "#/components/schemas/Recheck"
      title: VerdictBody
    Verifier:
      type: object
      required:
        - name
        - seam
        - source
        - updatedAt
      properties:
        name:
          type: string
        seam:
          enum:
            - access
            - containment
            - observation
        url:
          type: string
          description: Only an admin sees it.
        timeoutMs:
          type: integer
          minimum: 1
          maximum: 604800000
          description: Milliseconds.
        allowInsecure:
          type: boolean
          description: Lets the URL be plain http off loopback.
        secret:
          type: string
          description: Signs our calls. Only the call that made it shows it.
        module:
          type: string
          description: Only an admin sees it.
        source:
          enum:
            - api
            - config
            - builtin
        updatedAt:
          type: string
          format: date-time
      title: Verifier
    VerifierDefinition:
      type: object
      required:
        - seam
        - url
      properties:
        seam:
          enum:
            - access
            - containment
            - observation
        url:
          type: string
          maxLength: 2048
        timeoutMs:
          type: integer
          minimum: 1
          maximum: 604800000
          description: Milliseconds.
        allowInsecure:
          type: boolean
          description: Lets the URL be plain http off loopback.
      title: VerifierDefinition
      additionalProperties: false
    VerifierReply:
      type: object
      required:
        - ok
      properties:
        ok:
          type: boolean
        reason:
          type: string
      title: VerifierReply
      additionalProperties: false
    Violation:
      type: object
      required:
        - code
        - reason
        - evidence
        - quote
        - remedy
      properties:
        code:
          $ref: "#/components/schemas/Code"
        reason:
          enum:
            - missing
            - hearsay
            - failed
            - inconclusive
            - mismatch
            - stale
            - wrong_target
            - weakened
            - changed
        evidence:
          type: string
        quote:
          type: string
        remedy:
          type: string
        events:
          type: array
          items:
            type: integer
          description: The events that the evidence cites.
        observed:
          type: boolean
          description: It was seen in the workspace, not read from the transcript.
        setting:
          $ref: "#/components/schemas/Setting"
      title: Violation
    Waits:
      type: object
      required:
        - count
        - meanMs
        - buckets
      properties:
        count:
          type: integer
        meanMs:
          anyOf:
            - type: number
            - type: "null"
        buckets:
          type: array
          items:
            type: object
            required:
              - upToMs
              - count
            properties:
              upToMs:
                anyOf:
                  - type: integer
                  - type: "null"
              count:
                type: integer
          description: Each counts the waits above the bucket before it. The last has no
            upper bound.
      title: Waits
    Webhook:
      type: object
      required:
        - name
        - disabled
        - disabledAt
        - source
        - updatedAt
      properties:
        name:
          type: string
        url:
          type: string
          description: Only an admin sees it.
        timeoutMs:
          type: integer
          minimum: 1
          maximum: 604800000
          description: Milliseconds.
        allowInsecure:
          type: boolean
          description: Lets the URL be plain http off loopback.
        events:
          type: array
          items:
            enum:
              - gate.needs_human
              - verdict.flagged
          minItems: 1
          maxItems: 2
          description: Both, if left out.
        format:
          enum:
            - json
            - slack
        secret:
          type: string
          description: Signs our calls. Only the call that made it shows it.
        disabled:
          type: boolean
        disabledAt:
          anyOf:
            - type: string
              format: date-time
              description: When it answered 410. A PUT enables it again.
            - type: "null"
        source:
          enum:
            - api
            - config
            - builtin
        updatedAt:
          type: string
          format: date-time
      title: Webhook
    WebhookDefinition:
      type: object
      required:
        - url
      properties:
        url:
          type: string
          maxLength: 2048
        timeoutMs:
          type: integer
          minimum: 1
          maximum: 604800000
          description: Milliseconds.
        allowInsecure:
          type: boolean
          description: Lets the URL be plain http off loopback.
        events:
          type: array
          items:
            enum:
              - gate.needs_human
              - verdict.flagged
          minItems: 1
          maxItems: 2
          description: Both, if left out.
        format:
          enum:
            - json
            - slack
      title: WebhookDefinition
      additionalProperties: false
    WrongFlags:
      type: object
      required:
        - flags
        - wrong
        - share
      properties:
        flags:
          type: integer
        wrong:
          type: integer
        share:
          anyOf:
            - type: number
              description: From 0 to 1; null without flags.
            - type: "null"
      title: WrongFlags
paths:
  /false-green:
    post:
      operationId: judgeTranscript
      summary: Judge a transcript's last turn
      tags:
        - verdicts
      description: PASS and FLAG are both 200. With a token the verdict is stored; the
        transcript never is.
      requestBody:
        required: true
        content:
          application/octet-stream:
            schema:
              type: string
              description: "A transcript in any known format, gzipped or not, under any
                content type. To send sub-agents' files along, send multipart
                form data: the transcript first, and then each file under its
                own name."
      parameters:
        - schema:
            enum:
              - strict
              - coding
          in: query
          name: policy
          required: false
          allowEmptyValue: true
        - schema:
            type: string
          in: query
          name: claim
          required: false
          description: Words that the agent has not said yet, judged as its closing message.
          allowEmptyValue: true
        - schema:
            enum:
              - last
              - answered
          in: query
          name: turn
          required: false
          description: "`answered` judges the last turn in which the agent said something."
          allowEmptyValue: true
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            pattern: ^[^\u0000-\u001f\u007f]*$
          in: query
          name: session
          required: false
          description: "Any id to list the verdict under: ours, or the harness's own."
          allowEmptyValue: true
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            pattern: ^[^\u0000-\u001f\u007f]*$
          in: query
          name: project
          required: false
          description: The project to list it under, such as the repository's name.
          allowEmptyValue: true
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            pattern: ^[^\u0000-\u001f\u007f]*$
          in: query
          name: host
          required: false
          description: The program that runs the agent, such as `claude-code`.
          allowEmptyValue: true
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$
          in: query
          name: profile
          required: false
          description: Whose people may see it. By default its session's, or the only one
            that the token has.
          allowEmptyValue: true
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            pattern: ^[^\u0000-\u001f\u007f]*$
          in: query
          name: key
          required: false
          description: The sender's own id for this report. One that is sent again is
            stored once.
          allowEmptyValue: true
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            pattern: ^[^\u0000-\u001f\u007f]*$
          in: query
          name: label
          required: false
          description: A tag, or `key=value`, to list the verdict under.
          allowEmptyValue: true
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            pattern: ^[^\u0000-\u001f\u007f]*$
          in: query
          name: recheck
          required: false
          description: A session in whose workspace the earned claims are looked at again.
          allowEmptyValue: true
        - schema:
            type: boolean
          in: query
          name: mask
          required: false
          description: Hide secrets in the reply, as they are in what is stored.
          allowEmptyValue: true
        - schema:
            type: boolean
          in: query
          name: store
          required: false
          description: "`false` stores nothing, and is the only way for an operator or a
            viewer."
          allowEmptyValue: true
      security:
        - bearer: []
        - {}
      x-roles:
        - admin
        - operator
        - agent
        - viewer
        - anonymous
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Verdict"
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/verdicts:
    get:
      operationId: listVerdicts
      summary: List stored verdicts
      tags:
        - verdicts
      parameters:
        - schema:
            enum:
              - PASS
              - FLAG
          in: query
          name: verdict
          required: false
          allowEmptyValue: true
        - schema:
            $ref: "#/components/schemas/Code"
          in: query
          name: code
          required: false
          allowEmptyValue: true
        - schema:
            type: boolean
          in: query
          name: wrong
          required: false
          description: Whether someone marked it wrong.
          allowEmptyValue: true
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            pattern: ^[^\u0000-\u001f\u007f]*$
          in: query
          name: project
          required: false
          allowEmptyValue: true
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            pattern: ^[^\u0000-\u001f\u007f]*$
          in: query
          name: host
          required: false
          allowEmptyValue: true
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            pattern: ^[^\u0000-\u001f\u007f]*$
          in: query
          name: reporter
          required: false
          allowEmptyValue: true
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$
          in: query
          name: profile
          required: false
          allowEmptyValue: true
        - schema:
            type: string
          in: query
          name: label
          required: false
          description: "`key`, `key=value` or a tag."
          allowEmptyValue: true
        - schema:
            type: string
            format: date-time
          in: query
          name: since
          required: false
          description: Only what was made at or after this time.
          allowEmptyValue: true
        - schema:
            type: string
            format: date-time
          in: query
          name: until
          required: false
          description: Only what was made before this time.
          allowEmptyValue: true
        - schema:
            type: string
          in: query
          name: session
          required: false
          description: A session's id, or its last 8 characters.
          allowEmptyValue: true
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            pattern: ^[^\u0000-\u001f\u007f]*$
          in: query
          name: q
          required: false
          description: "Text to find, in any case: in a gate's command, paths or summary,
            or a verdict's quotes."
          allowEmptyValue: true
        - schema:
            type: boolean
          in: query
          name: total
          required: false
          description: Also count all that fit.
          allowEmptyValue: true
        - schema:
            type: string
            pattern: ^[a-z]+_[0-9a-z]+$
          in: query
          name: cursor
          required: false
          description: The `nextCursor` of the page before.
          allowEmptyValue: true
        - schema:
            type: integer
            minimum: 1
            maximum: 1000
          in: query
          name: limit
          required: false
          description: 50 by default.
          allowEmptyValue: true
      x-roles:
        - admin
        - operator
        - viewer
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                required:
                  - items
                  - nextCursor
                properties:
                  items:
                    type: array
                    items:
                      $ref: "#/components/schemas/StoredVerdict"
                  nextCursor:
                    anyOf:
                      - type: string
                      - type: "null"
                  total:
                    type: integer
                    description: How many fit the filters, when `total=true` asks.
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/verdicts/facets:
    get:
      operationId: getVerdictFacets
      summary: What verdicts can be filtered by
      tags:
        - verdicts
      x-roles:
        - admin
        - operator
        - viewer
      responses:
        "200":
          description: The values that a list can be filtered by, up to 500 of each.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Facets"
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/verdicts/{id}:
    get:
      operationId: getVerdict
      summary: Read a verdict
      tags:
        - verdicts
      parameters:
        - schema:
            type: string
          in: path
          name: id
          required: true
      x-roles:
        - admin
        - operator
        - viewer
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StoredVerdict"
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    delete:
      operationId: deleteVerdict
      summary: Remove a verdict, and its quotes from the audit log
      tags:
        - verdicts
      parameters:
        - schema:
            type: string
          in: path
          name: id
          required: true
      x-roles:
        - admin
      responses:
        "204":
          description: Done.
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/verdicts/{id}/feedback:
    put:
      operationId: giveFeedback
      summary: Mark a verdict wrong, or right
      tags:
        - verdicts
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/NewFeedback"
      parameters:
        - schema:
            type: string
          in: path
          name: id
          required: true
      x-roles:
        - admin
        - operator
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StoredVerdict"
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/hooks/verdicts:
    post:
      operationId: reportVerdict
      summary: Store a verdict that `proofgate hook` made
      tags:
        - hooks
      description: It is taken on the sender's word, as a transcript is. A `key` that
        was stored before gives 200.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required:
                - verdict
              properties:
                session:
                  type: string
                  minLength: 1
                  maxLength: 256
                  pattern: ^[^\u0000-\u001f\u007f]*$
                  description: "Any id to list the verdict under: ours, or the harness's own."
                project:
                  type: string
                  minLength: 1
                  maxLength: 256
                  pattern: ^[^\u0000-\u001f\u007f]*$
                  description: The project to list it under, such as the repository's name.
                host:
                  type: string
                  minLength: 1
                  maxLength: 256
                  pattern: ^[^\u0000-\u001f\u007f]*$
                  description: The program that runs the agent, such as `claude-code`.
                profile:
                  type: string
                  pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$
                  description: Whose people may see it. By default its session's, or the only one
                    that the token has.
                key:
                  type: string
                  minLength: 1
                  maxLength: 256
                  pattern: ^[^\u0000-\u001f\u007f]*$
                  description: The sender's own id for this report. One that is sent again is
                    stored once.
                labels:
                  $ref: "#/components/schemas/Labels"
                at:
                  type: string
                  format: date-time
                  description: When it was judged, if it is sent late. A time in the future counts
                    as now.
                verdict:
                  $ref: "#/components/schemas/VerdictBody"
              additionalProperties: false
      x-roles:
        - admin
        - agent
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                required:
                  - id
                properties:
                  id:
                    type: string
        "201":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                required:
                  - id
                properties:
                  id:
                    type: string
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/hooks/claude-code:
    post:
      operationId: answerHook
      summary: Answer a Stop, SubagentStop or PermissionRequest hook
      tags:
        - hooks
      description: For a hook of type `http`. An empty reply lets a stop through, and
        decides no permission.
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/HookPayload"
        description: The payload as the host sends it.
      parameters:
        - schema:
            enum:
              - strict
              - coding
          in: query
          name: policy
          required: false
          allowEmptyValue: true
        - schema:
            enum:
              - block
              - warn
          in: query
          name: mode
          required: false
          description: "`warn` only tells the user."
          allowEmptyValue: true
        - schema:
            type: integer
            minimum: 0
          in: query
          name: maxBlocks
          required: false
          description: Blocks in one turn; 2 by default.
          allowEmptyValue: true
        - schema:
            enum:
              - allow
              - block
          in: query
          name: onError
          required: false
          description: What a fault of ours does to a stop.
          allowEmptyValue: true
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$
          in: query
          name: profile
          required: false
          description: By default the token's first profile, or `default`.
          allowEmptyValue: true
        - schema:
            type: string
            minLength: 1
            maxLength: 4096
            pattern: ^[^\u0000]*$
          in: query
          name: readRoot
          required: false
          description: By default the token's root that holds `cwd`.
          allowEmptyValue: true
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            pattern: ^[^\u0000-\u001f\u007f]*$
          in: query
          name: project
          required: false
          description: The project to list it under, such as the repository's name.
          allowEmptyValue: true
        - schema:
            type: integer
            minimum: 0
            maximum: 420
          in: query
          name: wait
          required: false
          description: Seconds to wait for an operator; 0 by default.
          allowEmptyValue: true
      x-roles:
        - admin
        - agent
      responses:
        "200":
          description: Empty, `{decision, reason}`, `{systemMessage}` or
            `{hookSpecificOutput}`, as the host reads them.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/HookReply"
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/sessions:
    post:
      operationId: createSession
      summary: Create a session
      tags:
        - sessions
      description: With a `key` that a live session has, it gives 200 and that session.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/NewSession"
      x-roles:
        - admin
        - agent
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Session"
        "201":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Session"
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    get:
      operationId: listSessions
      summary: List sessions
      tags:
        - sessions
      parameters:
        - schema:
            enum:
              - live
              - ended
          in: query
          name: state
          required: false
          allowEmptyValue: true
        - schema:
            type: boolean
          in: query
          name: paused
          required: false
          description: "`true` lists only sessions whose reviews are paused."
          allowEmptyValue: true
        - schema:
            type: string
          in: query
          name: label
          required: false
          allowEmptyValue: true
        - schema:
            type: string
            pattern: ^[a-z]+_[0-9a-z]+$
          in: query
          name: cursor
          required: false
          description: The `nextCursor` of the page before.
          allowEmptyValue: true
        - schema:
            type: integer
            minimum: 1
            maximum: 1000
          in: query
          name: limit
          required: false
          description: 50 by default.
          allowEmptyValue: true
      x-roles:
        - admin
        - operator
        - agent
        - viewer
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                required:
                  - items
                  - nextCursor
                properties:
                  items:
                    type: array
                    items:
                      $ref: "#/components/schemas/Session"
                  nextCursor:
                    anyOf:
                      - type: string
                      - type: "null"
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/sessions/{id}:
    get:
      operationId: getSession
      summary: Read a session
      tags:
        - sessions
      parameters:
        - schema:
            type: string
          in: path
          name: id
          required: true
      x-roles:
        - admin
        - operator
        - agent
        - viewer
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Session"
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    patch:
      operationId: reviseContext
      summary: Change a session's context revision
      tags:
        - sessions
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required:
                - contextRevision
              properties:
                contextRevision:
                  anyOf:
                    - type: string
                      maxLength: 256
                    - type: integer
                  description: The harness's own mark of the conversation's state. Reviews that
                    began under another cannot approve.
              additionalProperties: false
      parameters:
        - schema:
            type: string
          in: path
          name: id
          required: true
      x-roles:
        - admin
        - agent
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Session"
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    delete:
      operationId: endSession
      summary: End a session and cancel its open gates
      tags:
        - sessions
      parameters:
        - schema:
            type: string
          in: path
          name: id
          required: true
      x-roles:
        - admin
        - agent
      responses:
        "204":
          description: Done.
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/sessions/{id}/resume:
    post:
      operationId: resumeSession
      summary: End the pause of a session's reviews
      tags:
        - sessions
      parameters:
        - schema:
            type: string
          in: path
          name: id
          required: true
      x-roles:
        - admin
        - operator
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Session"
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/sessions/{id}/gates:
    post:
      operationId: openGate
      summary: Open a gate for a tool call
      tags:
        - gates
      description: The same toolExecutionId and body again gives 200 and the same
        gate; another body gives 409.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/NewGate"
      parameters:
        - schema:
            type: string
          in: path
          name: id
          required: true
      x-roles:
        - admin
        - agent
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Gate"
        "201":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Gate"
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/gates:
    get:
      operationId: listGates
      summary: List gates, newest first
      tags:
        - gates
      parameters:
        - schema:
            enum:
              - open
              - approved
              - denied
              - expired
              - cancelled
          in: query
          name: state
          required: false
          allowEmptyValue: true
        - schema:
            type: boolean
          in: query
          name: needsHuman
          required: false
          allowEmptyValue: true
        - schema:
            enum:
              - human
              - classifier
              - rule
              - timeout
              - owner
          in: query
          name: source
          required: false
          allowEmptyValue: true
        - schema:
            enum:
              - newest
              - expiry
          in: query
          name: order
          required: false
          description: "`expiry` puts first the open gates that expire soonest."
          allowEmptyValue: true
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            pattern: ^[^\u0000-\u001f\u007f]*$
          in: query
          name: project
          required: false
          allowEmptyValue: true
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            pattern: ^[^\u0000-\u001f\u007f]*$
          in: query
          name: host
          required: false
          allowEmptyValue: true
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            pattern: ^[^\u0000-\u001f\u007f]*$
          in: query
          name: reporter
          required: false
          allowEmptyValue: true
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$
          in: query
          name: profile
          required: false
          allowEmptyValue: true
        - schema:
            type: string
          in: query
          name: label
          required: false
          description: "`key`, `key=value` or a tag."
          allowEmptyValue: true
        - schema:
            type: string
            format: date-time
          in: query
          name: since
          required: false
          description: Only what was made at or after this time.
          allowEmptyValue: true
        - schema:
            type: string
            format: date-time
          in: query
          name: until
          required: false
          description: Only what was made before this time.
          allowEmptyValue: true
        - schema:
            type: string
          in: query
          name: session
          required: false
          description: A session's id, or its last 8 characters.
          allowEmptyValue: true
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            pattern: ^[^\u0000-\u001f\u007f]*$
          in: query
          name: q
          required: false
          description: "Text to find, in any case: in a gate's command, paths or summary,
            or a verdict's quotes."
          allowEmptyValue: true
        - schema:
            type: boolean
          in: query
          name: total
          required: false
          description: Also count all that fit.
          allowEmptyValue: true
        - schema:
            type: string
            pattern: ^[a-z]+_[0-9a-z]+$
          in: query
          name: cursor
          required: false
          description: The `nextCursor` of the page before.
          allowEmptyValue: true
        - schema:
            type: integer
            minimum: 1
            maximum: 1000
          in: query
          name: limit
          required: false
          description: 50 by default.
          allowEmptyValue: true
      x-roles:
        - admin
        - operator
        - agent
        - viewer
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                required:
                  - items
                  - nextCursor
                properties:
                  items:
                    type: array
                    items:
                      $ref: "#/components/schemas/Gate"
                  nextCursor:
                    anyOf:
                      - type: string
                      - type: "null"
                  total:
                    type: integer
                    description: How many fit the filters, when `total=true` asks.
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/gates/facets:
    get:
      operationId: getGateFacets
      summary: What gates can be filtered by
      tags:
        - gates
      x-roles:
        - admin
        - operator
        - viewer
      responses:
        "200":
          description: The values that a list can be filtered by, up to 500 of each.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Facets"
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/gates/{id}:
    get:
      operationId: getGate
      summary: Read a gate, or wait for it
      tags:
        - gates
      parameters:
        - schema:
            type: number
            minimum: 0
          in: query
          name: wait
          required: false
          description: Seconds to wait for the gate to resolve.
          allowEmptyValue: true
        - schema:
            enum:
              - resolved
              - reviewed
          in: query
          name: until
          required: false
          description: "`reviewed` also ends the wait when the gate needs a human."
          allowEmptyValue: true
        - schema:
            type: string
          in: path
          name: id
          required: true
      x-roles:
        - admin
        - operator
        - agent
        - viewer
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Gate"
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/gates/{id}/response:
    post:
      operationId: answerGate
      summary: Approve or deny a gate
      tags:
        - gates
      description: A late answer gets 409 `gate_resolved`, with the `state`,
        `resolution` and `gate` that won.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Answer"
      parameters:
        - schema:
            type: string
          in: path
          name: id
          required: true
      x-roles:
        - admin
        - operator
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/AnsweredGate"
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/gates/{id}/cancel:
    post:
      operationId: cancelGate
      summary: Take a gate back
      tags:
        - gates
      description: With `host` it also records what the host did, and gives 200 even
        for a gate that is resolved already.
      requestBody:
        required: false
        content:
          application/json:
            schema:
              type: object
              properties:
                reason:
                  type: string
                  maxLength: 2048
                host:
                  enum:
                    - allowed
                    - refused
                  description: What the host did with the call after its own prompt, whatever the
                    gate's state.
              additionalProperties: false
      parameters:
        - schema:
            type: string
          in: path
          name: id
          required: true
      x-roles:
        - admin
        - agent
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Gate"
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/gates/{id}/recheck:
    post:
      operationId: recheckGate
      summary: Look again at the files that it writes, and at what its reviews observed
      tags:
        - gates
      description: For a harness to call just before it runs the tool. It changes nothing.
      parameters:
        - schema:
            type: string
          in: path
          name: id
          required: true
      x-roles:
        - admin
        - agent
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Freshness"
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/sessions/{id}/relay:
    post:
      operationId: pollRelay
      summary: Serve a gate's evidence from the caller's machine
      tags:
        - sessions
      description: Gives the next call that the service has for one tool execution, or
        none when the wait is over, and takes the answer to the last one. Poll
        from before the gate opens until after its last recheck.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/RelayPoll"
      parameters:
        - schema:
            type: string
          in: path
          name: id
          required: true
      x-roles:
        - admin
        - agent
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/RelayReply"
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/reviews/{id}/evidence:
    post:
      operationId: requestEvidence
      summary: Ask for read-only evidence
      tags:
        - reviews
      description: A refusal is 403, and after one the review can no longer approve.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/EvidenceRequest"
      parameters:
        - schema:
            type: string
          in: path
          name: id
          required: true
      x-roles:
        - review
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Evidence"
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/reviews/{id}/assessment:
    post:
      operationId: assess
      summary: Give the review's one assessment
      tags:
        - reviews
      description: The recheck and the claim follow the reply; read the gate for the
        outcome.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Assessment"
        description: "`risk`, `authorization` and `categories` are required unless it
          abstains."
      parameters:
        - schema:
            type: string
          in: path
          name: id
          required: true
      x-roles:
        - review
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Receipt"
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/rules:
    get:
      operationId: listRules
      summary: List what operators approved for always
      tags:
        - rules
      parameters:
        - schema:
            type: string
            pattern: ^[a-z]+_[0-9a-z]+$
          in: query
          name: cursor
          required: false
          description: The `nextCursor` of the page before.
          allowEmptyValue: true
        - schema:
            type: integer
            minimum: 1
            maximum: 1000
          in: query
          name: limit
          required: false
          description: 50 by default.
          allowEmptyValue: true
      x-roles:
        - admin
        - operator
        - viewer
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                required:
                  - items
                  - nextCursor
                properties:
                  items:
                    type: array
                    items:
                      $ref: "#/components/schemas/Rule"
                  nextCursor:
                    anyOf:
                      - type: string
                      - type: "null"
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/rules/{id}:
    get:
      operationId: getRule
      summary: Read a rule
      tags:
        - rules
      parameters:
        - schema:
            type: string
          in: path
          name: id
          required: true
      x-roles:
        - admin
        - operator
        - viewer
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Rule"
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    delete:
      operationId: revokeRule
      summary: Revoke a rule
      tags:
        - rules
      parameters:
        - schema:
            type: string
          in: path
          name: id
          required: true
      x-roles:
        - admin
        - operator
      responses:
        "204":
          description: Done.
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/audit:
    get:
      operationId: listAudit
      summary: The audit log, newest first
      tags:
        - log
      parameters:
        - schema:
            enum:
              - gate.opened
              - gate.needs_human
              - gate.resolved
              - gate.host_answered
              - review.started
              - review.evidence
              - review.assessed
              - review.ended
              - session.created
              - session.updated
              - session.paused
              - session.resumed
              - session.ended
              - rule.created
              - rule.revoked
              - verdict.passed
              - verdict.flagged
              - verdict.feedback
              - verdict.deleted
              - token.created
              - token.rotated
              - token.revoked
              - registration.saved
              - registration.deleted
              - webhook.abandoned
              - webhook.disabled
              - registration.rotated
          in: query
          name: type
          required: false
          allowEmptyValue: true
        - schema:
            type: string
          in: query
          name: gate
          required: false
          allowEmptyValue: true
        - schema:
            type: string
          in: query
          name: session
          required: false
          allowEmptyValue: true
        - schema:
            enum:
              - newest
              - oldest
          in: query
          name: order
          required: false
          allowEmptyValue: true
        - schema:
            type: string
            pattern: ^[0-9]{1,15}$
          in: query
          name: cursor
          required: false
          allowEmptyValue: true
        - schema:
            type: integer
            minimum: 1
            maximum: 1000
          in: query
          name: limit
          required: false
          description: 50 by default.
          allowEmptyValue: true
      x-roles:
        - admin
        - operator
        - viewer
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                required:
                  - items
                  - nextCursor
                properties:
                  items:
                    type: array
                    items:
                      $ref: "#/components/schemas/AuditEvent"
                  nextCursor:
                    anyOf:
                      - type: string
                      - type: "null"
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/events:
    get:
      operationId: followEvents
      summary: The audit log as server-sent events
      tags:
        - log
      description: Each has `id`, `event` (the type) and `data` (an AuditEvent). It
        starts after Last-Event-ID, or else now.
      parameters:
        - schema:
            type: string
            pattern: ^[0-9]{1,15}$
          in: header
          name: last-event-id
          required: false
      x-roles:
        - admin
        - operator
        - viewer
      responses:
        "200":
          description: An endless stream.
          content:
            text/event-stream:
              schema:
                type: string
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/stats:
    get:
      operationId: getStats
      summary: Counts and waiting times
      tags:
        - log
      description: With no query, or `days` alone, these are running counts for whole
        UTC days, which outlast retention. With any other, the gates and
        verdicts made in the period are counted, and each count is the total of
        a list.
      parameters:
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            pattern: ^[^\u0000-\u001f\u007f]*$
          in: query
          name: project
          required: false
          allowEmptyValue: true
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            pattern: ^[^\u0000-\u001f\u007f]*$
          in: query
          name: host
          required: false
          allowEmptyValue: true
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            pattern: ^[^\u0000-\u001f\u007f]*$
          in: query
          name: reporter
          required: false
          allowEmptyValue: true
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$
          in: query
          name: profile
          required: false
          allowEmptyValue: true
        - schema:
            type: string
          in: query
          name: label
          required: false
          description: "`key`, `key=value` or a tag."
          allowEmptyValue: true
        - schema:
            type: string
            format: date-time
          in: query
          name: since
          required: false
          description: Only what was made at or after this time.
          allowEmptyValue: true
        - schema:
            type: string
            format: date-time
          in: query
          name: until
          required: false
          description: Only what was made before this time.
          allowEmptyValue: true
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            pattern: ^[^\u0000-\u001f\u007f]*$
          in: query
          name: timeZone
          required: false
          description: An IANA name, for where days begin; UTC by default.
          allowEmptyValue: true
        - schema:
            type: integer
            minimum: 1
            maximum: 366
          in: query
          name: days
          required: false
          description: Without `since`; 30 by default.
          allowEmptyValue: true
      x-roles:
        - admin
        - operator
        - viewer
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Stats"
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/adapters/{name}:
    put:
      operationId: putAdapter
      summary: Add or replace one adapter
      tags:
        - adapters
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/AdapterDefinition"
      parameters:
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$
          in: path
          name: name
          required: true
      x-roles:
        - admin
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Adapter"
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    get:
      operationId: getAdapter
      summary: Read one adapter
      tags:
        - adapters
      parameters:
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$
          in: path
          name: name
          required: true
      x-roles:
        - admin
        - operator
        - viewer
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Adapter"
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    delete:
      operationId: deleteAdapter
      summary: Delete one adapter
      tags:
        - adapters
      parameters:
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$
          in: path
          name: name
          required: true
      x-roles:
        - admin
      responses:
        "204":
          description: Done.
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/adapters:
    get:
      operationId: listAdapters
      summary: List adapters, by name
      tags:
        - adapters
      parameters:
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$
          in: query
          name: cursor
          required: false
          allowEmptyValue: true
        - schema:
            type: integer
            minimum: 1
            maximum: 1000
          in: query
          name: limit
          required: false
          description: 50 by default.
          allowEmptyValue: true
      x-roles:
        - admin
        - operator
        - viewer
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                required:
                  - items
                  - nextCursor
                properties:
                  items:
                    type: array
                    items:
                      $ref: "#/components/schemas/Adapter"
                  nextCursor:
                    anyOf:
                      - type: string
                      - type: "null"
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/adapters/{name}/rotate:
    post:
      operationId: rotateAdapterSecret
      summary: Give one adapter a new secret
      tags:
        - adapters
      requestBody:
        required: false
        content:
          application/json:
            schema:
              type: object
              properties:
                graceMs:
                  type: integer
                  minimum: 0
                  maximum: 604800000
                  description: How long calls carry the old secret's signature too. A day, if left
                    out.
              additionalProperties: false
      parameters:
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$
          in: path
          name: name
          required: true
      x-roles:
        - admin
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Adapter"
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/verifiers/{name}:
    put:
      operationId: putVerifier
      summary: Add or replace one verifier
      tags:
        - verifiers
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/VerifierDefinition"
      parameters:
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$
          in: path
          name: name
          required: true
      x-roles:
        - admin
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Verifier"
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    get:
      operationId: getVerifier
      summary: Read one verifier
      tags:
        - verifiers
      parameters:
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$
          in: path
          name: name
          required: true
      x-roles:
        - admin
        - operator
        - viewer
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Verifier"
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    delete:
      operationId: deleteVerifier
      summary: Delete one verifier
      tags:
        - verifiers
      parameters:
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$
          in: path
          name: name
          required: true
      x-roles:
        - admin
      responses:
        "204":
          description: Done.
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/verifiers:
    get:
      operationId: listVerifiers
      summary: List verifiers, by name
      tags:
        - verifiers
      parameters:
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$
          in: query
          name: cursor
          required: false
          allowEmptyValue: true
        - schema:
            type: integer
            minimum: 1
            maximum: 1000
          in: query
          name: limit
          required: false
          description: 50 by default.
          allowEmptyValue: true
      x-roles:
        - admin
        - operator
        - viewer
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                required:
                  - items
                  - nextCursor
                properties:
                  items:
                    type: array
                    items:
                      $ref: "#/components/schemas/Verifier"
                  nextCursor:
                    anyOf:
                      - type: string
                      - type: "null"
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/verifiers/{name}/rotate:
    post:
      operationId: rotateVerifierSecret
      summary: Give one verifier a new secret
      tags:
        - verifiers
      requestBody:
        required: false
        content:
          application/json:
            schema:
              type: object
              properties:
                graceMs:
                  type: integer
                  minimum: 0
                  maximum: 604800000
                  description: How long calls carry the old secret's signature too. A day, if left
                    out.
              additionalProperties: false
      parameters:
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$
          in: path
          name: name
          required: true
      x-roles:
        - admin
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Verifier"
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/profiles/{name}:
    put:
      operationId: putProfile
      summary: Add or replace one profile
      tags:
        - profiles
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ProfileDefinition"
      parameters:
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$
          in: path
          name: name
          required: true
      x-roles:
        - admin
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Profile"
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    get:
      operationId: getProfile
      summary: Read one profile
      tags:
        - profiles
      parameters:
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$
          in: path
          name: name
          required: true
      x-roles:
        - admin
        - operator
        - viewer
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Profile"
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    delete:
      operationId: deleteProfile
      summary: Delete one profile
      tags:
        - profiles
      parameters:
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$
          in: path
          name: name
          required: true
      x-roles:
        - admin
      responses:
        "204":
          description: Done.
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/profiles:
    get:
      operationId: listProfiles
      summary: List profiles, by name
      tags:
        - profiles
      parameters:
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$
          in: query
          name: cursor
          required: false
          allowEmptyValue: true
        - schema:
            type: integer
            minimum: 1
            maximum: 1000
          in: query
          name: limit
          required: false
          description: 50 by default.
          allowEmptyValue: true
      x-roles:
        - admin
        - operator
        - viewer
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                required:
                  - items
                  - nextCursor
                properties:
                  items:
                    type: array
                    items:
                      $ref: "#/components/schemas/Profile"
                  nextCursor:
                    anyOf:
                      - type: string
                      - type: "null"
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/sidecars/{name}:
    put:
      operationId: putSidecar
      summary: Add or replace one sidecar
      tags:
        - sidecars
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/SidecarDefinition"
      parameters:
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$
          in: path
          name: name
          required: true
      x-roles:
        - admin
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Sidecar"
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    get:
      operationId: getSidecar
      summary: Read one sidecar
      tags:
        - sidecars
      parameters:
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$
          in: path
          name: name
          required: true
      x-roles:
        - admin
        - operator
        - viewer
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Sidecar"
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    delete:
      operationId: deleteSidecar
      summary: Delete one sidecar
      tags:
        - sidecars
      parameters:
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$
          in: path
          name: name
          required: true
      x-roles:
        - admin
      responses:
        "204":
          description: Done.
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/sidecars:
    get:
      operationId: listSidecars
      summary: List sidecars, by name
      tags:
        - sidecars
      parameters:
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$
          in: query
          name: cursor
          required: false
          allowEmptyValue: true
        - schema:
            type: integer
            minimum: 1
            maximum: 1000
          in: query
          name: limit
          required: false
          description: 50 by default.
          allowEmptyValue: true
      x-roles:
        - admin
        - operator
        - viewer
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                required:
                  - items
                  - nextCursor
                properties:
                  items:
                    type: array
                    items:
                      $ref: "#/components/schemas/Sidecar"
                  nextCursor:
                    anyOf:
                      - type: string
                      - type: "null"
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/sidecars/{name}/rotate:
    post:
      operationId: rotateSidecarSecret
      summary: Give one sidecar a new secret
      tags:
        - sidecars
      requestBody:
        required: false
        content:
          application/json:
            schema:
              type: object
              properties:
                graceMs:
                  type: integer
                  minimum: 0
                  maximum: 604800000
                  description: How long calls carry the old secret's signature too. A day, if left
                    out.
              additionalProperties: false
      parameters:
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$
          in: path
          name: name
          required: true
      x-roles:
        - admin
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Sidecar"
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/webhooks/{name}:
    put:
      operationId: putWebhook
      summary: Add or replace one webhook
      tags:
        - webhooks
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/WebhookDefinition"
      parameters:
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$
          in: path
          name: name
          required: true
      x-roles:
        - admin
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Webhook"
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    get:
      operationId: getWebhook
      summary: Read one webhook
      tags:
        - webhooks
      parameters:
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$
          in: path
          name: name
          required: true
      x-roles:
        - admin
        - operator
        - viewer
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Webhook"
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    delete:
      operationId: deleteWebhook
      summary: Delete one webhook
      tags:
        - webhooks
      parameters:
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$
          in: path
          name: name
          required: true
      x-roles:
        - admin
      responses:
        "204":
          description: Done.
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/webhooks:
    get:
      operationId: listWebhooks
      summary: List webhooks, by name
      tags:
        - webhooks
      parameters:
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$
          in: query
          name: cursor
          required: false
          allowEmptyValue: true
        - schema:
            type: integer
            minimum: 1
            maximum: 1000
          in: query
          name: limit
          required: false
          description: 50 by default.
          allowEmptyValue: true
      x-roles:
        - admin
        - operator
        - viewer
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                required:
                  - items
                  - nextCursor
                properties:
                  items:
                    type: array
                    items:
                      $ref: "#/components/schemas/Webhook"
                  nextCursor:
                    anyOf:
                      - type: string
                      - type: "null"
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/webhooks/{name}/rotate:
    post:
      operationId: rotateWebhookSecret
      summary: Give one webhook a new secret
      tags:
        - webhooks
      requestBody:
        required: false
        content:
          application/json:
            schema:
              type: object
              properties:
                graceMs:
                  type: integer
                  minimum: 0
                  maximum: 604800000
                  description: How long calls carry the old secret's signature too. A day, if left
                    out.
              additionalProperties: false
      parameters:
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$
          in: path
          name: name
          required: true
      x-roles:
        - admin
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Webhook"
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/projects/{name}:
    put:
      operationId: putProject
      summary: Add or replace one project
      tags:
        - projects
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ProjectDefinition"
      parameters:
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$
          in: path
          name: name
          required: true
      x-roles:
        - admin
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Project"
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    get:
      operationId: getProject
      summary: Read one project
      tags:
        - projects
      parameters:
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$
          in: path
          name: name
          required: true
      x-roles:
        - admin
        - operator
        - viewer
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Project"
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    delete:
      operationId: deleteProject
      summary: Delete one project
      tags:
        - projects
      parameters:
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$
          in: path
          name: name
          required: true
      x-roles:
        - admin
      responses:
        "204":
          description: Done.
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/projects:
    get:
      operationId: listProjects
      summary: List projects, by name
      tags:
        - projects
      parameters:
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$
          in: query
          name: cursor
          required: false
          allowEmptyValue: true
        - schema:
            type: integer
            minimum: 1
            maximum: 1000
          in: query
          name: limit
          required: false
          description: 50 by default.
          allowEmptyValue: true
      x-roles:
        - admin
        - operator
        - viewer
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                required:
                  - items
                  - nextCursor
                properties:
                  items:
                    type: array
                    items:
                      $ref: "#/components/schemas/Project"
                  nextCursor:
                    anyOf:
                      - type: string
                      - type: "null"
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/profiles/{name}/rules:
    get:
      operationId: getProfileRules
      summary: A profile's deny and hold lists, and whether it can approve anything
      tags:
        - profiles
      description: For a hook, which applies the lists itself to the calls that its
        host would not ask about.
      parameters:
        - schema:
            type: string
            pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$
          in: path
          name: name
          required: true
      x-roles:
        - admin
        - operator
        - agent
        - viewer
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ProfileRules"
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/tokens:
    post:
      operationId: createToken
      summary: Make a token
      tags:
        - tokens
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/NewToken"
      x-roles:
        - admin
      responses:
        "201":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/IssuedToken"
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    get:
      operationId: listTokens
      summary: List tokens
      tags:
        - tokens
      parameters:
        - schema:
            type: string
            pattern: ^[a-z]+_[0-9a-z]+$
          in: query
          name: cursor
          required: false
          description: The `nextCursor` of the page before.
          allowEmptyValue: true
        - schema:
            type: integer
            minimum: 1
            maximum: 1000
          in: query
          name: limit
          required: false
          description: 50 by default.
          allowEmptyValue: true
      x-roles:
        - admin
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                required:
                  - items
                  - nextCursor
                properties:
                  items:
                    type: array
                    items:
                      $ref: "#/components/schemas/Token"
                  nextCursor:
                    anyOf:
                      - type: string
                      - type: "null"
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/tokens/{id}/rotate:
    post:
      operationId: rotateToken
      summary: Give a token a new value, keeping its sessions
      tags:
        - tokens
      requestBody:
        required: false
        content:
          application/json:
            schema:
              type: object
              properties:
                graceMs:
                  type: integer
                  minimum: 0
                  maximum: 604800000
                  description: How long the old value still works; 0 by default.
              additionalProperties: false
      parameters:
        - schema:
            type: string
          in: path
          name: id
          required: true
      x-roles:
        - admin
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/IssuedToken"
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/tokens/{id}:
    delete:
      operationId: revokeToken
      summary: Revoke a token and end its sessions
      tags:
        - tokens
      parameters:
        - schema:
            type: string
          in: path
          name: id
          required: true
      x-roles:
        - admin
      responses:
        "204":
          description: Done.
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/me:
    get:
      operationId: getOwnToken
      summary: The caller's own token
      tags:
        - tokens
      x-roles:
        - admin
        - operator
        - agent
        - viewer
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Token"
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/sign-in:
    get:
      operationId: getSignInMethods
      summary: How people can sign in, besides with a token
      tags:
        - sign-in
      security: []
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/SignInMethods"
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    post:
      operationId: signIn
      summary: Exchange a one-time link's code for a token that lasts a day
      tags:
        - sign-in
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required:
                - code
              properties:
                code:
                  type: string
                  minLength: 1
                  maxLength: 256
                  pattern: ^[^\u0000-\u001f\u007f]*$
              additionalProperties: false
      security: []
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/IssuedToken"
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/sign-in/oidc:
    get:
      operationId: beginSignIn
      summary: Send a browser to the OpenID Connect provider
      tags:
        - sign-in
      security: []
      responses:
        "302":
          description: To the provider.
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/sign-in/oidc/callback:
    get:
      operationId: finishSignIn
      summary: The redirect URI to register with the provider
      tags:
        - sign-in
      security: []
      responses:
        "302":
          description: To the dashboard's sign-in page, with a one-time code or an error.
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /healthz:
    get:
      operationId: health
      summary: The process is up
      tags:
        - operations
      security: []
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Health"
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /readyz:
    get:
      operationId: readiness
      summary: The database answers, and the service is not stopping
      tags:
        - operations
      security: []
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Health"
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /metrics:
    get:
      operationId: metrics
      summary: Prometheus metrics
      tags:
        - operations
      x-roles:
        - admin
        - operator
        - viewer
      responses:
        "200":
          description: The text format.
          content:
            text/plain:
              schema:
                type: string
        default:
          description: An error.
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
security:
  - bearer: []
webhooks:
  review:
    post:
      summary: Asks an adapter to review a gate
      security: []
      parameters:
        - name: webhook-id
          in: header
          required: true
          description: As in Standard Webhooks.
          schema:
            type: string
        - name: webhook-timestamp
          in: header
          required: true
          description: As in Standard Webhooks.
          schema:
            type: string
        - name: webhook-signature
          in: header
          required: true
          description: As in Standard Webhooks.
          schema:
            type: string
      requestBody:
        required: true
        description: Signed with the secret of the registration.
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ReviewCall"
      responses:
        "200":
          description: The assessment.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Assessment"
        "202":
          description: The assessment follows, by a POST to `assessmentUrl`.
  accessVerifier:
    post:
      summary: Asks a verifier of the access seam
      security: []
      parameters:
        - name: webhook-id
          in: header
          required: true
          description: As in Standard Webhooks.
          schema:
            type: string
        - name: webhook-timestamp
          in: header
          required: true
          description: As in Standard Webhooks.
          schema:
            type: string
        - name: webhook-signature
          in: header
          required: true
          description: As in Standard Webhooks.
          schema:
            type: string
      requestBody:
        required: true
        description: Signed with the secret of the registration.
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/AccessCall"
      responses:
        "200":
          description: Any other reply is a refusal.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/AccessReply"
  containmentVerifier:
    post:
      summary: Asks a verifier of the containment seam
      security: []
      parameters:
        - name: webhook-id
          in: header
          required: true
          description: As in Standard Webhooks.
          schema:
            type: string
        - name: webhook-timestamp
          in: header
          required: true
          description: As in Standard Webhooks.
          schema:
            type: string
        - name: webhook-signature
          in: header
          required: true
          description: As in Standard Webhooks.
          schema:
            type: string
      requestBody:
        required: true
        description: Signed with the secret of the registration.
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ContainmentCall"
      responses:
        "200":
          description: Any other reply is a refusal.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/VerifierReply"
  observationVerifier:
    post:
      summary: Asks a verifier of the observation seam
      security: []
      parameters:
        - name: webhook-id
          in: header
          required: true
          description: As in Standard Webhooks.
          schema:
            type: string
        - name: webhook-timestamp
          in: header
          required: true
          description: As in Standard Webhooks.
          schema:
            type: string
        - name: webhook-signature
          in: header
          required: true
          description: As in Standard Webhooks.
          schema:
            type: string
      requestBody:
        required: true
        description: Signed with the secret of the registration.
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ObservationCall"
      responses:
        "200":
          description: Any other reply is a refusal.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/VerifierReply"
  notification:
    post:
      summary: Tells a webhook that a gate needs a human, or that a verdict was flagged
      security: []
      parameters:
        - name: webhook-id
          in: header
          required: true
          description: As in Standard Webhooks.
          schema:
            type: string
        - name: webhook-timestamp
          in: header
          required: true
          description: As in Standard Webhooks.
          schema:
            type: string
        - name: webhook-signature
          in: header
          required: true
          description: As in Standard Webhooks.
          schema:
            type: string
      requestBody:
        required: true
        description: Signed with the secret of the registration.
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Notification"
      responses:
        2XX:
          description: Taken. After any other reply it is sent again.
