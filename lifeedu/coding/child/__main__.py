from lifeedu.coding.child.serving import serve

serve()
