# A playtest in eight shards. When it is complete, playtest-merge.yaml makes the report.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: playtest
spec:
  accessModes: ["ReadWriteMany"]
  resources:
    requests:
      storage: 1Gi
---
apiVersion: batch/v1
kind: Job
metadata:
  name: playtest
spec:
  completionMode: Indexed
  # Change the N of --shard with these.
  completions: 8
  parallelism: 8
  backoffLimitPerIndex: 2
  activeDeadlineSeconds: 3600
  podFailurePolicy:
    rules:
      # An evicted shard is played again, and gives the same result.
      - action: Ignore
        onPodConditions:
          - type: DisruptionTarget
      # Wrong flags are wrong in every pod.
      - action: FailJob
        onExitCodes:
          operator: In
          values: [2]
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        fsGroup: 1000
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: shard
          image: registry.example.com/arena-server:0.1.0
          workingDir: /shards
          command: ["sh", "-c"]
          # Kubernetes counts from 0, and --shard from 1.
          args:
            - |
              shard=$((JOB_COMPLETION_INDEX + 1))
              exec executor playtest --map foundry --game-type capture_the_flag --matches 800 \
                --threads 2 --shard "$shard/8" --out "$shard.shard"
          resources:
            requests:
              cpu: "2"
              memory: 256Mi
            limits:
              memory: 1Gi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop: ["ALL"]
          volumeMounts:
            - name: shards
              mountPath: /shards
      volumes:
        - name: shards
          persistentVolumeClaim:
            claimName: playtest
