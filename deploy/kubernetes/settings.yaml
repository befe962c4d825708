apiVersion: v1
kind: ConfigMap
metadata:
  name: veridict
data:
  VERIDICT_PUBLIC_URL: https://veridict.example.com
  VERIDICT_S3_BUCKET: veridict
  VERIDICT_S3_REGION: us-east-1
  VERIDICT_RETENTION_DAYS: "90"
