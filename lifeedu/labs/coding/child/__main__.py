from lifeedu.labs.coding.child.serving import serve

serve()
