# Text that is rewritten or filled in.
functions:
  - {name: "strings.{Replace,ReplaceAll}", does: replace, value: arg1}
  # A parsed template stands for its text.
  - {name: "text/template.{Must,Template.Parse}", does: same, value: arg1}
  - {name: "text/template.Template.{Funcs,Option}", does: same, value: recv}
  - {name: text/template.Template.Execute, does: template, into: arg1, value: arg2}
