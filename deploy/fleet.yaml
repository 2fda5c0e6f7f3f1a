apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: arena
spec:
  replicas: 2
  scheduling: Packed
  template:
    spec:
      ports:
        - name: game
          portPolicy: Dynamic
          protocol: UDP
          containerPort: 7777
      health:
        initialDelaySeconds: 30
        periodSeconds: 5
        failureThreshold: 3
      counters:
        players:
          count: 0
          capacity: 16
      template:
        metadata:
          annotations:
            prometheus.io/scrape: "true"
            prometheus.io/port: "9477"
        spec:
          containers:
            - name: arena
              image: registry.example.com/arena-server:0.1.0
              args: ["--agones"]
              env:
                # The matchmaker's public key. Its secret key never comes here.
                - name: MUSTER_TICKET_KEY
                  valueFrom:
                    configMapKeyRef:
                      name: arena
                      key: ticket-key
              resources:
                requests:
                  cpu: 250m
                  memory: 256Mi
                # No limit on the CPU: throttling would make ticks late. Raise the request above
                # if muster_dropped_ticks_total grows.
                limits:
                  memory: 512Mi
              securityContext:
                runAsNonRoot: true
                allowPrivilegeEscalation: false
                capabilities:
                  drop: ["ALL"]
