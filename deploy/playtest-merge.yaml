# Merges the shards of playtest.yaml. The report is this job's log, as JSON.
apiVersion: batch/v1
kind: Job
metadata:
  name: playtest-merge
spec:
  backoffLimit: 0
  activeDeadlineSeconds: 600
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
        - name: merge
          image: registry.example.com/arena-server:0.1.0
          workingDir: /shards
          command: ["sh", "-c"]
          args:
            - |
              exec executor playtest --merge *.shard --json
          resources:
            requests:
              cpu: "1"
              memory: 512Mi
            limits:
              memory: 2Gi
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
